// A file's stream, and putting a byte back into it or into standard input.
import Glibc

let path = "/tmp/c_streams_\(getpid()).txt"
let file = fopen(path, "w+")!
fputs("one\ntwo", file)
fputc(33, file)
print(ftell(file), fseek(file, 4, SEEK_SET), ungetc(fgetc(file) - 32, file), feof(file))
var line = [CChar](repeating: 0, count: 16)
print(String(cString: fgets(&line, 16, file)), feof(file))
rewind(file)
print(fread(&line, 2, 8, file), fclose(file), unlink(path), fopen(path, "r") == nil, errno == ENOENT)

print(ungetc(getchar() + 1, stdin), feof(stdin), readLine()!, getchar(), feof(stdin), ungetc(65, stdin), feof(stdin), getchar())
var long = "a text that is too long to be small".dropFirst(2)
print(long.withUTF8 { Array($0.prefix(3)) }, long.utf8.withContiguousStorageIfAvailable { $0.count }!)
