// C's streams and descriptors. A stream is a descriptor: standard input and output share the buffers of `readLine` and
// `print`, and any other is unbuffered.

@_extern("tcc_read") func _readInto(_ descriptor: Int32, _ bytes: _Address, _ count: Int) -> Int
@_extern("tcc_write") func _writeFrom(_ descriptor: Int32, _ bytes: _Address, _ count: Int) -> Bool
@_extern("tcc_open") func _open(_ path: UnsafePointer<CChar>, _ flags: Int32) -> Int32
@_extern("lseek") func _seek(_ descriptor: Int32, _ offset: Int, _ origin: Int32) -> Int
@_extern("tcc_flush") func _flush()
@_extern("tcc_set_buffering") func _setBuffering(_ mode: Int32)

@_extern("tcc_get_byte") @discardableResult func getchar() -> Int32
@_extern("tcc_get_byte") @discardableResult func getchar_unlocked() -> Int32
@_extern("tcc_put_byte") @discardableResult func putchar(_ byte: Int32) -> Int32
@_extern("tcc_put_byte") @discardableResult func putchar_unlocked(_ byte: Int32) -> Int32
@_extern("close") @discardableResult func close(_ descriptor: Int32) -> Int32
@_extern("isatty") func isatty(_ descriptor: Int32) -> Int32

struct FILE {}

/// The pointer is never followed. Its address is a page past the descriptor, so that it is not taken for `nil`.
func _stream(_ descriptor: Int32) -> UnsafeMutablePointer<FILE> {
    UnsafeMutablePointer<FILE>(_address: _bits(Int(descriptor) + 4096))
}

func fileno(_ stream: UnsafeMutablePointer<FILE>?) -> Int32 { _convert((_bits(stream!._address) as Int) - 4096) }

var stdin: UnsafeMutablePointer<FILE>! { _stream(0) }
var stdout: UnsafeMutablePointer<FILE>! { _stream(1) }
var stderr: UnsafeMutablePointer<FILE>! { _stream(2) }
var STDIN_FILENO: Int32 { 0 }
var STDOUT_FILENO: Int32 { 1 }
var STDERR_FILENO: Int32 { 2 }
var EOF: Int32 { -1 }
var BUFSIZ: Int32 { 8192 }
var SEEK_SET: Int32 { 0 }
var SEEK_CUR: Int32 { 1 }
var SEEK_END: Int32 { 2 }
var _IOFBF: Int32 { 0 }
var _IOLBF: Int32 { 1 }
var _IONBF: Int32 { 2 }

/// Linux's flags for `open`.
enum _OpenFlags {
    static var read: Int32 { 0 }
    static var write: Int32 { 0o1 }
    static var readAndWrite: Int32 { 0o2 }
    static var replace: Int32 { 0o1101 }
    static var append: Int32 { 0o2101 }
}

func fopen(_ path: UnsafePointer<CChar>, _ mode: UnsafePointer<CChar>) -> UnsafeMutablePointer<FILE>! {
    let letters = String(cString: mode)
    var flags: Int32 =
        letters.first == "w" ? _OpenFlags.replace : letters.first == "a" ? _OpenFlags.append : _OpenFlags.read
    if letters.contains("+" as Character) { flags = flags & ~_OpenFlags.write | _OpenFlags.readAndWrite }
    let descriptor: Int32 = _open(path, flags)
    return descriptor < 0 ? nil : _stream(descriptor)
}

@discardableResult func fclose(_ stream: UnsafeMutablePointer<FILE>?) -> Int32 {
    _flush()
    return close(fileno(stream))
}

@discardableResult func fflush(_ stream: UnsafeMutablePointer<FILE>?) -> Int32 {
    _flush()
    return 0
}

@discardableResult func setvbuf(
    _ stream: UnsafeMutablePointer<FILE>?, _ buffer: UnsafeMutablePointer<CChar>?, _ mode: Int32, _ size: Int
) -> Int32 {
    if fileno(stream) == STDOUT_FILENO { _setBuffering(mode) }
    return 0
}

func setbuf(_ stream: UnsafeMutablePointer<FILE>?, _ buffer: UnsafeMutablePointer<CChar>?) {
    setvbuf(stream, buffer, buffer == nil ? _IONBF : _IOFBF, 0)
}

func setlinebuf(_ stream: UnsafeMutablePointer<FILE>?) { setvbuf(stream, nil, _IOLBF, 0) }

// MARK: Seeking

func _seekStream(_ descriptor: Int32, _ offset: Int, _ origin: Int32) -> Int {
    _check(descriptor != STDIN_FILENO, "not supported: seeking in standard input")
    _flush()
    return _seek(descriptor, offset, origin)
}

@discardableResult func fseek(_ stream: UnsafeMutablePointer<FILE>?, _ offset: Int, _ origin: Int32) -> Int32 {
    _seekStream(fileno(stream), offset, origin) < 0 ? -1 : 0
}

func ftell(_ stream: UnsafeMutablePointer<FILE>?) -> Int { _seekStream(fileno(stream), 0, SEEK_CUR) }
func rewind(_ stream: UnsafeMutablePointer<FILE>?) { fseek(stream, 0, SEEK_SET) }

// MARK: Writing

@discardableResult func write(_ descriptor: Int32, _ bytes: UnsafeRawPointer?, _ count: Int) -> Int {
    guard let start = bytes, count > 0 else { return 0 }
    return _writeFrom(descriptor, start._address, count) ? count : -1
}

@discardableResult
func fwrite(_ items: UnsafeRawPointer?, _ size: Int, _ count: Int, _ stream: UnsafeMutablePointer<FILE>?) -> UInt {
    write(fileno(stream), items, size * count) > 0 ? UInt(count) : 0
}

@discardableResult func fputs(_ text: UnsafePointer<CChar>, _ stream: UnsafeMutablePointer<FILE>?) -> Int32 {
    _writeFrom(fileno(stream), text._address, strlen(text)) ? 1 : EOF
}

@discardableResult func puts(_ text: UnsafePointer<CChar>) -> Int32 {
    fputs(text, stdout)
    return putchar(10)
}

@discardableResult func fputc(_ byte: Int32, _ stream: UnsafeMutablePointer<FILE>?) -> Int32 {
    var low = UInt8(truncatingIfNeeded: byte)
    return _writeFrom(fileno(stream), _addressOf(&low), 1) ? Int32(low) : EOF
}

@discardableResult func putc(_ byte: Int32, _ stream: UnsafeMutablePointer<FILE>?) -> Int32 { fputc(byte, stream) }

// MARK: Reading

@discardableResult func read(_ descriptor: Int32, _ bytes: UnsafeMutableRawPointer?, _ count: Int) -> Int {
    guard let start = bytes, count > 0 else { return 0 }
    return _readInto(descriptor, start._address, count)
}

@discardableResult func fread(
    _ items: UnsafeMutableRawPointer?, _ size: Int, _ count: Int, _ stream: UnsafeMutablePointer<FILE>?
) -> UInt {
    var filled: Int = 0
    while true {
        let added: Int = read(fileno(stream), items?.advanced(by: filled), size * count - filled)
        if added == 0 { return size == 0 ? 0 : UInt(filled / size) }
        filled += added
    }
}

@discardableResult func fgetc(_ stream: UnsafeMutablePointer<FILE>?) -> Int32 {
    var byte: UInt8 = 0
    return _readInto(fileno(stream), _addressOf(&byte), 1) == 1 ? Int32(byte) : EOF
}

@discardableResult func getc(_ stream: UnsafeMutablePointer<FILE>?) -> Int32 { fgetc(stream) }
@discardableResult func getc_unlocked(_ stream: UnsafeMutablePointer<FILE>?) -> Int32 { fgetc(stream) }

@discardableResult func fgets(
    _ line: UnsafeMutablePointer<CChar>, _ size: Int32, _ stream: UnsafeMutablePointer<FILE>?
) -> UnsafeMutablePointer<CChar>! {
    var count: Int = 0
    while count + 1 < Int(size) && (count == 0 || line[count - 1] != 10) {
        let byte: Int32 = fgetc(stream)
        if byte == EOF { break }
        line[count] = CChar(truncatingIfNeeded: byte)
        count += 1
    }
    if count == 0 { return nil }
    line[count] = 0
    return line
}

@discardableResult func getline(
    _ line: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>, _ capacity: UnsafeMutablePointer<Int>,
    _ stream: UnsafeMutablePointer<FILE>?
) -> Int {
    var count: Int = 0
    while count == 0 || line.pointee![count - 1] != 10 {
        let byte: Int32 = fgetc(stream)
        if byte == EOF { break }
        if line.pointee == nil || count + 2 > capacity.pointee {
            capacity.pointee = max(128, 2 * count)
            line.pointee = realloc(line.pointee, capacity.pointee).assumingMemoryBound(to: CChar.self)
        }
        line.pointee![count] = CChar(truncatingIfNeeded: byte)
        count += 1
        line.pointee![count] = 0
    }
    return count == 0 ? -1 : count
}
