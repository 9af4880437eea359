// ThreadSanitizer takes the clone() by which QProcess starts a program for a fork, and from then on checks nothing in
// the parent. This sends that call past it, straight to the C library.
#ifdef __SANITIZE_THREAD__

extern "C" int __clone(int (*start)(void*), void* stack, int flags, void* argument, ...);

extern "C" int cloneUnseen(int (*start)(void*), void* stack, int flags, void* argument,
                           int* descriptor) __asm__("clone");

int cloneUnseen(int (*start)(void*), void* stack, int flags, void* argument, int* descriptor) {
    return __clone(start, stack, flags, argument, descriptor, nullptr, nullptr);
}

#endif
