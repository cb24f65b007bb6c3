for character in "ß٣⑤Ⅷ万¾$^€¿\u{2028}Ｆǅ😀" {
    let flags = [character.isLetter, character.isNumber, character.isWholeNumber, character.isCased, character.isUppercase,
                 character.isLowercase, character.isSymbol, character.isMathSymbol, character.isCurrencySymbol,
                 character.isPunctuation, character.isNewline, character.isWhitespace, character.isASCII]
    print(flags.map { $0 ? "1" : "0" }.joined(), character.wholeNumberValue ?? -1, character.hexDigitValue ?? -1)
}
for scalar in "aÉ½ ☃😀".unicodeScalars {
    let properties = scalar.properties
    print(properties.generalCategory, properties.isAlphabetic, properties.isEmoji, properties.isEmojiPresentation,
          properties.numericValue as Any, properties.uppercaseMapping)
}
print("İǅﬁ".lowercased(), "ǆﬁŉ".uppercased(), "ΟΔΟΣ".lowercased(), "A long line Of Mixed CASE".lowercased())
debugPrint("tab\there \"quoted\" it's \\ \u{1} \u{7F}", "\u{301}x", "\n\u{301}", "é😀")
