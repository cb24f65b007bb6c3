// Well-known names of the C library that are not provided. Any use of one is reported as not supported.

@_unsupported struct pthread_t {}
@_unsupported struct pthread_mutex_t {}
@_unsupported struct pthread_rwlock_t {}
@_unsupported struct pthread_cond_t {}
@_unsupported struct termios {}
@_unsupported struct tm {}
@_unsupported struct stat {}
@_unsupported struct rusage {}
@_unsupported func pthread_create()
@_unsupported func pthread_join()
@_unsupported func pthread_mutex_init()
@_unsupported func pthread_mutex_lock()
@_unsupported func pthread_mutex_unlock()
@_unsupported func pthread_rwlock_init()
@_unsupported func pthread_rwlock_rdlock()
@_unsupported func pthread_rwlock_wrlock()
@_unsupported func pthread_rwlock_unlock()
@_unsupported func vprintf()
@_unsupported func vscanf()
@_unsupported func vsscanf()
@_unsupported func vfprintf()
@_unsupported func getline()
@_unsupported func feof()
@_unsupported func fseek()
@_unsupported func ftell()
@_unsupported func freopen()
@_unsupported func mmap()
@_unsupported func qsort()
@_unsupported func atexit()
@_unsupported func signal()
@_unsupported func socket()
@_unsupported func localtime()
@_unsupported func gmtime()
@_unsupported func strftime()
@_unsupported func getrusage()
@_unsupported func ioctl()
@_unsupported func tcgetattr()
@_unsupported func tcsetattr()
@_unsupported func setlocale()
