// stdin-from: printf 'crlf\r\nbad \377\376 bytes\n\nnul\0in\n'; head -c 300000 /dev/zero | tr '\0' x; printf '\nno newline\r'
while let line = readLine() {
    print(line.utf8.count, line.count, line.prefix(12).debugDescription)
}
print(readLine() as Any)
