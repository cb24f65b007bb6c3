import Glibc

func readInt() -> Int {
    var byte = getchar(), value = 0
    while isspace(byte) != 0 { byte = getchar() }
    while isdigit(byte) != 0 {
        value = value * 10 + Int(byte) - 48
        byte = getchar()
    }
    return value
}
setvbuf(stdout, nil, _IOLBF, 0)
print(readInt() + readInt(), readLine()!)
var whole: UnsafeMutablePointer<CChar>?, capacity = 0
print(getline(&whole, &capacity, stdin), String(cString: strchr(whole!, 32)).debugDescription, div(7, 2).rem)
free(whole)
var line = [CChar](repeating: 0, count: 6)
while fgets(&line, 6, stdin) != nil { print(String(cString: line).debugDescription, terminator: " ") }
print(getchar() == EOF)
fputs("fputs ", stdout)
putchar(toupper(120))
puts("!")
fputs("to stderr\n", stderr)
fflush(stdout)
print(strlen("héllo"), atoi(" 42x"), atof("2.5e1"), strtol("ff", nil, 16), strcmp("a", "b") < 0, getenv("NO SUCH VARIABLE") == nil)
srand48(1)
print(drand48(), arc4random_uniform(1), UINT32_MAX, EXIT_FAILURE)
let memory = malloc(16)!
memset(memory, 1, 16)
print(memory.load(as: UInt16.self))
free(memory)
print(sin(Float(1)), powf(2, 3), exp2(3.0), M_PI, modf(-2.5), frexp(8.0), lround(2.5), fmax(1, 2.0 as Double), tgamma(5.0), floor(Float(1.5)))
