#include "calls.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

#include "jvm.h"

enum { NEEDED_STACK = 1 << 20, STAND_IN_STACK = 8 << 20 };

struct call {
    JavaVM *jvm;
    enum method method;
    const jvalue *arguments;
    jlong result;
    const char *problem;
};

static pthread_once_t linking = PTHREAD_ONCE_INIT;
static pthread_key_t attachment;
static jclass plugin;
static jmethodID methods[METHOD_COUNT];
static _Thread_local JNIEnv *env;

static void detach(void *unused) {
    (void)unused;
    const char *problem;
    JavaVM *jvm = get_jvm(&problem);
    env = NULL;
    if (jvm != NULL) {
        (*jvm)->DetachCurrentThread(jvm);
    }
}

static void link_methods(void) {
    pthread_key_create(&attachment, detach);
    jclass found = (*env)->FindClass(env, "dev/pixexpr/vapoursynth/Plugin");
    if (found == NULL || (methods[CREATE] = (*env)->GetStaticMethodID(env, found, "create", "(J)J")) == NULL ||
        (methods[GET_FRAME] = (*env)->GetStaticMethodID(env, found, "getFrame", "(JIZJJJ)J")) == NULL) {
        (*env)->ExceptionDescribe(env);
        return;
    }
    plugin = (*env)->NewGlobalRef(env, found);
}

static bool attach(JavaVM *jvm) {
    if ((*jvm)->AttachCurrentThreadAsDaemon(jvm, (void **)&env, NULL) != JNI_OK) {
        env = NULL;
        return false;
    }
    pthread_once(&linking, link_methods);
    pthread_setspecific(attachment, jvm);
    return true;
}

static void *call_here(void *data) {
    struct call *call = data;
    if (env == NULL && !attach(call->jvm)) {
        call->problem = "pixexpr: Java has no memory for another thread";
    } else if (plugin == NULL) {
        call->problem = "pixexpr: its Java classes cannot be loaded; install it again";
    } else {
        call->result = (*env)->CallStaticLongMethodA(env, plugin, methods[call->method], call->arguments);
        if ((*env)->ExceptionCheck(env)) {
            (*env)->ExceptionClear(env);
            call->problem = "pixexpr: Java failed, and has no memory left to say why";
        }
    }
    return NULL;
}

/* The main thread never runs Java, which would fence its stack off at a megabyte and so cut the host's recursion short. */
bool may_run_here(void) {
    static _Thread_local uintptr_t stack_end;
    if (stack_end == 0) {
        pthread_attr_t attributes;
        stack_end = UINTPTR_MAX - NEEDED_STACK;
        if (gettid() != getpid() && pthread_getattr_np(pthread_self(), &attributes) == 0) {
            void *lowest;
            size_t size;
            pthread_attr_getstack(&attributes, &lowest, &size);
            pthread_attr_destroy(&attributes);
            stack_end = (uintptr_t)lowest;
        }
    }
    return (uintptr_t)__builtin_frame_address(0) > stack_end + NEEDED_STACK;
}

static void call_on_stand_in(struct call *call) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STAND_IN_STACK);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, call_here, call) == 0) {
        pthread_join(thread, NULL);
    } else {
        call->problem = "pixexpr: a thread cannot be started";
    }
    pthread_attr_destroy(&attributes);
}

const char *call_java(enum method method, const jvalue *arguments, jlong *result) {
    const char *problem;
    struct call call = {get_jvm(&problem), method, arguments, 0, NULL};
    if (call.jvm == NULL) {
        return problem;
    }
    if (may_run_here()) {
        call_here(&call);
    } else {
        call_on_stand_in(&call);
    }
    *result = call.result;
    return call.problem;
}
