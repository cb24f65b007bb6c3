// traps: Error raised at top level
struct Gone: Error {}
func fetch() throws { print("fetching"); throw Gone() }
try fetch()
