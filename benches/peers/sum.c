#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long tail(long n, long total) { return n == 0 ? total : tail(n - 1, total + n); }
static long non_tail(long n) { return n == 0 ? 0 : n + non_tail(n - 1); }
static long deep(long n) { return n == 0 ? 0 : (n + deep(n - 1)) % 1000000007; }

int main(int count, char **arguments) {
    if (count != 3) return 2;
    long depth = atol(arguments[2]);
    if (strcmp(arguments[1], "tail") == 0) printf("%ld\n", tail(depth, 0));
    else if (strcmp(arguments[1], "non-tail") == 0) printf("%ld\n", non_tail(depth));
    else printf("%ld\n", deep(depth));
}
