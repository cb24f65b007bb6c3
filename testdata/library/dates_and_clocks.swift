import Foundation

let epoch = Date(timeIntervalSince1970: 0), later = epoch.addingTimeInterval(1e9 + 0.5)
print(epoch, later, [later - 86400], later.timeIntervalSince(epoch), later > epoch, epoch.timeIntervalSinceReferenceDate, Date.distantFuture)
let start = Date(), tick = DispatchTime.now(), uptime = ProcessInfo.processInfo.systemUptime
usleep(2000)
Thread.sleep(forTimeInterval: 0.002)
print(Date().timeIntervalSince(start) >= 0.004, start.timeIntervalSinceNow < 0, ProcessInfo.processInfo.systemUptime > uptime)
print(DispatchTime.now().uptimeNanoseconds - tick.uptimeNanoseconds >= 4_000_000, tick + .seconds(1) > tick + 0.5)
var now = timespec(), wall = timeval()
clock_gettime(CLOCK_REALTIME, &now)
gettimeofday(&wall, nil)
print(abs(now.tv_sec - time(nil)) < 60, abs(wall.tv_sec - now.tv_sec) < 60, Double(clock()) / Double(CLOCKS_PER_SEC) < 60)
print(ProcessInfo.processInfo.arguments.count, ProcessInfo.processInfo.environment["NO SUCH VARIABLE"] as Any)
