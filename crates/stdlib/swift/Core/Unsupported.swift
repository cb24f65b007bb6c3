// Members that Swift's standard library has and this one lacks. Any use of one is reported as not supported.
// Unsupported.txt has the top-level names.

// MARK: Regular expressions

extension StringProtocol {
    @_unsupported func firstMatch()
    @_unsupported func wholeMatch()
    @_unsupported func prefixMatch()
    @_unsupported func matches()
}

// MARK: Numbers

@_unsupported struct Float16 {}
@_unsupported struct Float80 {}
@_unsupported struct StaticBigInt {}
@_unsupported struct SIMD8 {}
@_unsupported struct SIMD16 {}
@_unsupported struct SIMDMask {}

infix operator .== : ComparisonPrecedence
infix operator .!= : ComparisonPrecedence
infix operator .< : ComparisonPrecedence
infix operator .<= : ComparisonPrecedence
infix operator .> : ComparisonPrecedence
infix operator .>= : ComparisonPrecedence

extension SIMD {
    @_unsupported static func .== <Other>(lhs: Self, rhs: Other) -> Self
    @_unsupported static func .!= <Other>(lhs: Self, rhs: Other) -> Self
    @_unsupported static func .< <Other>(lhs: Self, rhs: Other) -> Self
    @_unsupported static func .<= <Other>(lhs: Self, rhs: Other) -> Self
    @_unsupported static func .> <Other>(lhs: Self, rhs: Other) -> Self
    @_unsupported static func .>= <Other>(lhs: Self, rhs: Other) -> Self
    @_unsupported static func random()
    @_unsupported func addingProduct()
    @_unsupported func replacing()
    @_unsupported func lowHalf()
    @_unsupported func highHalf()
}

// MARK: Others

@_unsupported struct CVaListPointer {}
@_unsupported struct RangeSet {}
@_unsupported struct DiscontiguousSlice {}
@_unsupported class ManagedBuffer {}
@_unsupported func withVaList()
@_unsupported func getVaList()

extension CommandLine {
    @_unsupported static func unsafeArgv()
}

extension Unicode.Scalar.Properties {
    @_unsupported func name()
    @_unsupported func age()
    @_unsupported func numericType()
    @_unsupported func isDiacritic()
    @_unsupported func isIdeographic()
}

extension Collection {
    @_unsupported func indices(where predicate: (Element) throws -> Bool)
    @_unsupported func indices(of element: Element)
    @_unsupported func removingSubranges()
    @_unsupported func removeSubranges()
    @_unsupported func moveSubranges()
}

extension MemoryLayout {
    @_unsupported static func offset()
}
