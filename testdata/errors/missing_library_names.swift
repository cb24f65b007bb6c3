// Names that Swift, Glibc and Foundation have and the library lacks, one by its prefix; and a name that none has.
import Foundation

var tasks: [TaskPriority] = []
let child = fork()
let cache = NSCache<NSString, NSString>()
print(forks)
