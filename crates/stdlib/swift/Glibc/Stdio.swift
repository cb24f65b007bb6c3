// C's streams and descriptors. A file that a program opens is the C library's own stream. The three standard streams
// are ours, so that they share the buffers of `readLine` and `print`.

@_extern("tcc_read") func _readInto(_ descriptor: Int32, _ bytes: _Address, _ count: Int) -> Int
@_extern("tcc_write") func _writeFrom(_ descriptor: Int32, _ bytes: _Address, _ count: Int) -> Bool
@_extern("tcc_unget_byte") func _ungetByte(_ byte: Int32) -> Int32
@_extern("tcc_input_has_ended") func _inputHasEnded() -> Bool
@_extern("tcc_flush") func _flush()
@_extern("tcc_set_buffering") func _setBuffering(_ mode: Int32)

@_extern("tcc_get_byte") @discardableResult func getchar() -> Int32
@_extern("tcc_get_byte") @discardableResult func getchar_unlocked() -> Int32
@_extern("tcc_put_byte") @discardableResult func putchar(_ byte: Int32) -> Int32
@_extern("tcc_put_byte") @discardableResult func putchar_unlocked(_ byte: Int32) -> Int32
@_extern("close") @discardableResult func close(_ descriptor: Int32) -> Int32
@_extern("isatty") func isatty(_ descriptor: Int32) -> Int32

@_extern("fopen") func fopen(_ path: UnsafePointer<CChar>, _ mode: UnsafePointer<CChar>) -> _Stream!
@_extern("fclose") func _fileClose(_ file: _Stream?) -> Int32
@_extern("fflush") func _fileFlush(_ file: _Stream?) -> Int32
@_extern("fileno") func _fileDescriptor(_ file: _Stream?) -> Int32
@_extern("feof") func _fileHasEnded(_ file: _Stream?) -> Int32
@_extern("fseek") func _fileSeek(_ file: _Stream?, _ offset: Int, _ origin: Int32) -> Int32
@_extern("ftell") func _fileOffset(_ file: _Stream?) -> Int
@_extern("getc_unlocked") func _fileGet(_ file: _Stream?) -> Int32
@_extern("ungetc") func _fileUnget(_ byte: Int32, _ file: _Stream?) -> Int32
@_extern("fread") func _fileRead(_ items: UnsafeMutableRawPointer?, _ size: Int, _ count: Int, _ file: _Stream?) -> UInt
@_extern("fwrite") func _fileWrite(_ items: UnsafeRawPointer?, _ size: Int, _ count: Int, _ file: _Stream?) -> UInt
@_extern("setvbuf")
func _fileSetBuffering(_ file: _Stream?, _ buffer: UnsafeMutablePointer<CChar>?, _ mode: Int32, _ size: Int) -> Int32

struct FILE {}

typealias _Stream = UnsafeMutablePointer<FILE>

/// A standard stream is never followed. Its address is a page past the descriptor, so that it is not taken for `nil`.
func _stream(_ descriptor: Int32) -> _Stream { _Stream(_address: _bits(Int(descriptor) + 4096)) }

/// Nil for a file.
func _standardDescriptor(_ stream: _Stream?) -> Int32? {
    let descriptor: Int = (_bits(stream!._address) as Int) &- 4096
    return descriptor <= 2 ? (_convert(descriptor) as Int32) : nil
}

func fileno(_ stream: _Stream?) -> Int32 { _standardDescriptor(stream) ?? _fileDescriptor(stream) }

var stdin: _Stream! { _stream(0) }
var stdout: _Stream! { _stream(1) }
var stderr: _Stream! { _stream(2) }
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

@discardableResult func fclose(_ stream: _Stream?) -> Int32 {
    guard let descriptor = _standardDescriptor(stream) else { return _fileClose(stream) }
    _flush()
    return close(descriptor)
}

@discardableResult func fflush(_ stream: _Stream?) -> Int32 {
    if stream != nil && _standardDescriptor(stream) == nil { return _fileFlush(stream) }
    _flush()
    return stream == nil ? _fileFlush(nil) : 0
}

@discardableResult func setvbuf(
    _ stream: _Stream?, _ buffer: UnsafeMutablePointer<CChar>?, _ mode: Int32, _ size: Int
) -> Int32 {
    guard let descriptor = _standardDescriptor(stream) else { return _fileSetBuffering(stream, buffer, mode, size) }
    if descriptor == STDOUT_FILENO { _setBuffering(mode) }
    return 0
}

func setbuf(_ stream: _Stream?, _ buffer: UnsafeMutablePointer<CChar>?) {
    setvbuf(stream, buffer, buffer == nil ? _IONBF : _IOFBF, 0)
}

func setlinebuf(_ stream: _Stream?) { setvbuf(stream, nil, _IOLBF, 0) }

// MARK: Seeking

func _seekable(_ stream: _Stream?) -> _Stream? {
    _check(_standardDescriptor(stream) == nil, "not supported: seeking in a standard stream")
    return stream
}

@discardableResult func fseek(_ stream: _Stream?, _ offset: Int, _ origin: Int32) -> Int32 {
    _fileSeek(_seekable(stream), offset, origin)
}

func ftell(_ stream: _Stream?) -> Int { _fileOffset(_seekable(stream)) }
func rewind(_ stream: _Stream?) { fseek(stream, 0, SEEK_SET) }

// MARK: Writing

@discardableResult func write(_ descriptor: Int32, _ bytes: UnsafeRawPointer?, _ count: Int) -> Int {
    guard let start = bytes, count > 0 else { return 0 }
    return _writeFrom(descriptor, start._address, count) ? count : -1
}

@discardableResult
func fwrite(_ items: UnsafeRawPointer?, _ size: Int, _ count: Int, _ stream: _Stream?) -> UInt {
    guard let descriptor = _standardDescriptor(stream) else { return _fileWrite(items, size, count, stream) }
    return write(descriptor, items, size * count) > 0 ? UInt(count) : 0
}

@discardableResult func fputs(_ text: UnsafePointer<CChar>, _ stream: _Stream?) -> Int32 {
    let count: Int = strlen(text)
    return fwrite(text, 1, count, stream) == UInt(count) ? 1 : EOF
}

@discardableResult func puts(_ text: UnsafePointer<CChar>) -> Int32 {
    fputs(text, stdout)
    return putchar(10)
}

@discardableResult func fputc(_ byte: Int32, _ stream: _Stream?) -> Int32 {
    var low = UInt8(truncatingIfNeeded: byte)
    return fwrite(&low, 1, 1, stream) == 1 ? Int32(low) : EOF
}

@discardableResult func putc(_ byte: Int32, _ stream: _Stream?) -> Int32 { fputc(byte, stream) }

// MARK: Reading

@discardableResult func read(_ descriptor: Int32, _ bytes: UnsafeMutableRawPointer?, _ count: Int) -> Int {
    guard let start = bytes, count > 0 else { return 0 }
    return _readInto(descriptor, start._address, count)
}

@discardableResult func fread(
    _ items: UnsafeMutableRawPointer?, _ size: Int, _ count: Int, _ stream: _Stream?
) -> UInt {
    guard let descriptor = _standardDescriptor(stream) else { return _fileRead(items, size, count, stream) }
    var filled: Int = 0
    while true {
        let added: Int = read(descriptor, items?.advanced(by: filled), size * count - filled)
        if added == 0 { return size == 0 ? 0 : UInt(filled / size) }
        filled += added
    }
}

/// Only standard input, of the standard streams, is read.
func _isInput(_ stream: _Stream?) -> Bool { _standardDescriptor(stream) != nil }

func feof(_ stream: _Stream?) -> Int32 { _isInput(stream) ? (_inputHasEnded() ? 1 : 0) : _fileHasEnded(stream) }

@discardableResult func ungetc(_ byte: Int32, _ stream: _Stream?) -> Int32 {
    _isInput(stream) ? _ungetByte(byte) : _fileUnget(byte, stream)
}

@discardableResult func fgetc(_ stream: _Stream?) -> Int32 { _isInput(stream) ? getchar() : _fileGet(stream) }
@discardableResult func getc(_ stream: _Stream?) -> Int32 { fgetc(stream) }
@discardableResult func getc_unlocked(_ stream: _Stream?) -> Int32 { fgetc(stream) }

@discardableResult func fgets(
    _ line: UnsafeMutablePointer<CChar>, _ size: Int32, _ stream: _Stream?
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
    _ stream: _Stream?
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
