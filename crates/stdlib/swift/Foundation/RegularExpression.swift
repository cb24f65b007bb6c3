// Regular expressions in ICU's syntax, which the runtime compiles and matches.

@_extern("tcc_regex_new") func _regexNew(_ pattern: String, _ options: UInt, _ location: _Address) -> Int
@_extern("tcc_regex_free") func _regexFree(_ regex: Int)
@_extern("tcc_regex_group_count") func _regexGroupCount(_ regex: Int) -> Int
@_extern("tcc_regex_group_named") func _regexGroup(named name: String, _ regex: Int) -> Int
@_extern("tcc_regex_find") func _regexFind(_ text: String, _ span: _Span, _ regex: Int, _ isAnchored: Bool) -> _Span
@_extern("tcc_regex_matches")
func _regexMatches(_ text: String, _ span: _Span, _ regex: Int, _ isAnchored: Bool, _ limit: Int) -> [NSRange]
@_extern("tcc_regex_replacing")
func _regexReplacing(_ text: String, _ span: _Span, _ template: String, _ regex: Int, _ isAnchored: Bool) -> String

final class NSRegularExpression: NSObject {
    struct Options: OptionSet {
        let rawValue: UInt

        static var caseInsensitive: NSRegularExpression.Options { Self(rawValue: 1) }
        static var allowCommentsAndWhitespace: NSRegularExpression.Options { Self(rawValue: 2) }
        static var ignoreMetacharacters: NSRegularExpression.Options { Self(rawValue: 4) }
        static var dotMatchesLineSeparators: NSRegularExpression.Options { Self(rawValue: 8) }
        static var anchorsMatchLines: NSRegularExpression.Options { Self(rawValue: 16) }
    }

    struct MatchingOptions: OptionSet {
        let rawValue: UInt

        static var anchored: NSRegularExpression.MatchingOptions { Self(rawValue: 4) }
    }

    struct MatchingFlags: OptionSet {
        let rawValue: UInt
    }

    let pattern: String
    let options: NSRegularExpression.Options
    /// The address of the runtime's compiled form.
    let _regex: Int

    init(pattern: String, options: NSRegularExpression.Options = []) throws {
        let regex: Int = _regexNew(pattern, options.rawValue, _location())
        if regex == 0 { throw _cocoaError(2048, "The value is invalid.") }
        self.pattern = pattern
        self.options = options
        _regex = regex
        super.init()
    }

    deinit { _regexFree(_regex) }

    var numberOfCaptureGroups: Int { _lending { _regexGroupCount($0) } - 1 }

    func _lending<Result>(_ use: (Int) -> Result) -> Result {
        defer { _keepAlive(self) }
        return use(_regex)
    }

    func _matches(_ string: String, _ options: NSRegularExpression.MatchingOptions, _ range: NSRange, limit: Int)
        -> [NSTextCheckingResult]
    {
        let groups: Int = numberOfCaptureGroups + 1
        let ranges: [NSRange] = _lending {
            _regexMatches(string, range._span(in: string), $0, options.contains(.anchored), limit)
        }
        var results: [NSTextCheckingResult] = []
        while results.count * groups < ranges.count {
            results.append(
                NSTextCheckingResult(_of: self, ranges, first: results.count * groups, offset: range.location))
        }
        return results
    }

    func matches(in string: String, options: NSRegularExpression.MatchingOptions = [], range: NSRange)
        -> [NSTextCheckingResult]
    {
        _matches(string, options, range, limit: Int.max)
    }

    func firstMatch(in string: String, options: NSRegularExpression.MatchingOptions = [], range: NSRange)
        -> NSTextCheckingResult?
    {
        _matches(string, options, range, limit: 1).first
    }

    func numberOfMatches(in string: String, options: NSRegularExpression.MatchingOptions = [], range: NSRange) -> Int {
        matches(in: string, options: options, range: range).count
    }

    func rangeOfFirstMatch(in string: String, options: NSRegularExpression.MatchingOptions = [], range: NSRange)
        -> NSRange
    {
        firstMatch(in: string, options: options, range: range)?.range ?? NSRange._notFound
    }

    func enumerateMatches(
        in string: String, options: NSRegularExpression.MatchingOptions = [], range: NSRange,
        using block: (NSTextCheckingResult?, NSRegularExpression.MatchingFlags, UnsafeMutablePointer<ObjCBool>) -> Void
    ) {
        var stops: ObjCBool = false
        for match in matches(in: string, options: options, range: range) where !stops.boolValue {
            block(match, [], &stops)
        }
    }

    func stringByReplacingMatches(
        in string: String, options: NSRegularExpression.MatchingOptions = [], range: NSRange,
        withTemplate template: String
    ) -> String {
        _lending { _regexReplacing(string, range._span(in: string), template, $0, options.contains(.anchored)) }
    }

    static func escapedPattern(for string: String) -> String { _quoting("$()*+./?[\\^{|}", in: string) }
    static func escapedTemplate(for string: String) -> String { _quoting("$\\", in: string) }

    static func _quoting(_ special: String, in string: String) -> String {
        var result: String = ""
        for scalar in string.unicodeScalars {
            result += special.unicodeScalars.contains(scalar) ? "\\" + scalar._text : scalar._text
        }
        return result
    }
}

final class NSTextCheckingResult: NSObject {
    let _expression: NSRegularExpression
    /// Those of all the matches of one search, counted from where it started.
    let _ranges: [NSRange]
    let _first: Int
    let _offset: Int

    init(_of expression: NSRegularExpression, _ ranges: [NSRange], first: Int, offset: Int) {
        _expression = expression
        _ranges = ranges
        _first = first
        _offset = offset
        super.init()
    }

    var regularExpression: NSRegularExpression? { _expression }
    var numberOfRanges: Int { _expression.numberOfCaptureGroups + 1 }
    var range: NSRange { range(at: 0) }

    func range(at index: Int) -> NSRange {
        _checkIndex(index, numberOfRanges)
        let found: NSRange = _ranges[_first + index]
        return found.location == NSNotFound ? found : NSRange(location: found.location + _offset, length: found.length)
    }

    func range(withName name: String) -> NSRange {
        let group: Int = _expression._lending { _regexGroup(named: name, $0) }
        return group == 0 ? NSRange._notFound : range(at: group)
    }
}

extension String.CompareOptions {
    /// Gives `invalid` for a pattern that is not valid.
    func _withRegex<Result>(_ pattern: String, invalid: Result, _ use: (Int, _ isAnchored: Bool) -> Result) -> Result {
        let regex: Int = _regexNew(pattern, contains(.caseInsensitive) ? 1 : 0, _location())
        if regex == 0 { return invalid }
        defer { _regexFree(regex) }
        return use(regex, contains(.anchored))
    }
}
