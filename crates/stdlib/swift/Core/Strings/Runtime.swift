// The runtime's functions on text. A span must lie within the string before it. A function that makes an array of
// references is given an empty buffer, from which it learns how the new one is to be freed.

@_extern("tcc_string_append") func _stringAppend(_ text: inout String, _ other: String)
@_extern("tcc_string_append_slice") func _stringAppendSlice(_ text: inout String, _ other: String, _ span: _Span)
@_extern("tcc_string_replace") func _stringReplace(_ text: inout String, _ span: _Span, _ other: String)
@_extern("tcc_string_reserve") func _stringReserve(_ text: inout String, _ capacity: Int)
@_extern("tcc_string_slice") @_pure func _stringSlice(_ text: String, _ span: _Span) -> String
@_extern("tcc_string_repeat") @_pure func _stringRepeat(_ text: String, _ count: Int) -> String
@_extern("tcc_string_join") @_pure func _stringJoin(_ parts: [String], _ separator: String) -> String

@_extern("tcc_string_from_scalar") @_pure func _stringFromScalar(_ scalar: Unicode.Scalar) -> String
@_extern("tcc_string_from_utf8") @_pure func _stringFromUTF8(_ bytes: [UInt8]) -> String
@_extern("tcc_string_from_utf16") @_pure func _stringFromUTF16(_ units: [UInt16]) -> String
@_extern("tcc_string_from_c") func _stringFromC(_ bytes: _Address) -> String
@_extern("tcc_is_utf8") @_pure func _isUTF8(_ bytes: [UInt8]) -> Bool
@_extern("tcc_string_bytes") @_pure func _stringBytes(_ text: String, _ span: _Span) -> [UInt8]
@_extern("tcc_string_to_c") @_pure func _cString(_ text: String) -> [CChar]

@_extern("tcc_character_at") @_pure func _characterAt(_ text: String, _ i: String.Index, _ end: Int) -> Character
@_extern("tcc_characters") @_pure
func _characters(_ text: String, _ span: _Span, _ empty: _Buffer<Character>) -> [Character]
@_extern("tcc_character_count") @_pure func _characterCount(
    _ text: String, _ start: String.Index, _ end: String.Index, _ from: String.Index, _ to: String.Index
) -> Int
@_extern("tcc_character_step") @_pure func _characterStep(
    _ text: String, _ start: String.Index, _ end: String.Index, _ from: String.Index, _ distance: Int
) -> String.Index
@_extern("tcc_character_index") @_pure
func _characterIndex(_ text: String, _ start: String.Index, _ end: String.Index, _ offset: Int) -> String.Index
@_extern("tcc_remeasured_start") @_pure
func _remeasuredStart(_ text: String, _ start: String.Index, _ end: String.Index) -> String.Index
@_extern("tcc_utf16_count") @_pure func _utf16Count(_ text: String, _ from: String.Index, _ to: String.Index) -> Int
@_extern("tcc_utf16_step") @_pure func _utf16Step(_ text: String, _ from: String.Index, _ distance: Int) -> String.Index
@_extern("tcc_scalar_index") @_pure func _scalarIndex(_ text: String, _ i: String.Index) -> String.Index
@_extern("tcc_scalar_step") @_pure
func _scalarStep(_ text: String, _ span: _Span, _ from: String.Index, _ distance: Int) -> String.Index
@_extern("tcc_scalar_at") @_pure func _scalarAt(_ text: String, _ offset: Int) -> Unicode.Scalar
@_extern("tcc_scalar_count") @_pure func _scalarCount(_ text: String, _ span: _Span) -> Int

@_extern("tcc_string_equal") @_pure func _stringEqual(_ left: String, _ right: String) -> Bool
/// Gives -1, 0 or 1.
@_extern("tcc_string_compare") @_pure
func _stringCompare(_ left: String, _ leftSpan: _Span, _ right: String, _ rightSpan: _Span) -> Int
@_extern("tcc_string_hash_key") @_pure
func _stringHashKey(_ text: String, _ span: _Span, _ seed: UInt64) -> (UInt64, UInt64)

@_extern("tcc_string_lowercased") @_pure func _stringLowercased(_ text: String, _ span: _Span) -> String
@_extern("tcc_string_uppercased") @_pure func _stringUppercased(_ text: String, _ span: _Span) -> String
@_extern("tcc_string_capitalized") @_pure func _stringCapitalized(_ text: String) -> String
@_extern("tcc_string_quoted") @_pure func _stringQuoted(_ text: String) -> String
@_extern("tcc_scalar_escaped") @_pure func _scalarEscaped(_ scalar: Unicode.Scalar, _ asASCII: Bool) -> String

/// The options are the bits of Foundation's `CompareOptions`. With no match, the result ends before it starts.
@_extern("tcc_string_find") @_pure
func _stringFind(_ text: String, _ span: _Span, _ needle: String, _ options: UInt) -> _Span
@_extern("tcc_string_has_affix") @_pure
func _stringHasAffix(_ text: String, _ span: _Span, _ affix: String, _ isSuffix: Bool) -> Bool
@_extern("tcc_string_split") @_pure
func _stringSplit(
    _ text: String, _ start: String.Index, _ end: String.Index, _ separator: String, _ maxSplits: Int,
    _ omitsEmpty: Bool,
    _ empty: _Buffer<Substring>
) -> [Substring]
@_extern("tcc_string_replacing") @_pure
func _stringReplacing(_ text: String, _ target: String, _ replacement: String, _ options: UInt, _ limit: Int) -> String

@_extern("tcc_scalar_category") @_pure func _scalarCategory(_ scalar: Unicode.Scalar) -> Int
@_extern("tcc_scalar_is_alphabetic") @_pure func _scalarIsAlphabetic(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_uppercase") @_pure func _scalarIsUppercase(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_lowercase") @_pure func _scalarIsLowercase(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_whitespace") @_pure func _scalarIsWhitespace(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_numeric") @_pure func _scalarIsNumeric(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_math") @_pure func _scalarIsMath(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_emoji") @_pure func _scalarIsEmoji(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_emoji_presentation") @_pure func _scalarIsEmojiPresentation(_ scalar: Unicode.Scalar) -> Bool
@_extern("tcc_scalar_is_emoji_modifier_base") @_pure func _scalarIsEmojiModifierBase(_ scalar: Unicode.Scalar) -> Bool
/// Gives a NaN for none.
@_extern("tcc_scalar_numeric_value") @_pure func _scalarNumericValue(_ scalar: Unicode.Scalar) -> Double
