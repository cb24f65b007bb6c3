let short = Duration.milliseconds(1500), tiny = Duration.nanoseconds(3)
print(short, tiny, Duration.zero, Duration.seconds(-0.25), short.components, Duration.microseconds(-1_500_000).components, [short])
print(short + tiny > short, short - .seconds(2), short * 4, short / 3, short / .milliseconds(500), short * 0.5, Duration.milliseconds(2.5))
let clock = ContinuousClock(), start = ContinuousClock.now
var sum = 0
let elapsed = clock.measure { for number in 1...1000 { sum += number } }
print(sum, elapsed >= .zero, clock.now - start >= elapsed, start.duration(to: .now) < .seconds(60), start + .seconds(1) > start)
print(SuspendingClock().measure {} < .seconds(60))
