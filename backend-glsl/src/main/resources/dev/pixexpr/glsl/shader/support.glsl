#define pick(condition, yes, no) mix(no, yes, condition)

const uint SIGN = 0x80000000u;

const uint MAGNITUDE = 0x7fffffffu;

const uint INF = 0x7f800000u;

const uint NAN = 0x7fc00000u;

const uint MIN_NORMAL = 0x00800000u;

// Read from a buffer, so no compiler knows its value. Every float is mixed with it where it is made,
// because drivers fold x * 0, x + 0 and the like wrongly.
uint zero;

// The first reason why this pixel has no result, or 0. Every later op is harmless, and loops end.
uint failure = 0u;

void check(bool holds, uint code) {
    bool settled = holds || failure != 0u;
    failure = pick(settled, failure, code);
}

uint rounds = 0u;

// Whether a loop may go on. Now and then it asks whether the run has failed elsewhere or been cancelled.
bool running() {
    if ((++rounds & 0x3fffu) == 0u) {
        check(status.code == 0u, STOPPED);
    }
    return failure == 0u;
}

// Some drivers end all loops in silence after a number of rounds. This one then stops after its first.
void detectLoopCap() {
    uint count = zero;
    while (count != (2u ^ zero)) {
        count += 1u + zero;
    }
    failure = pick(count == 2u, failure, LOOP_CAP);
}

void report(uint pixel) {
    if (failure != 0u && status.code == 0u && atomicCompSwap(status.code, 0u, failure) == 0u) {
        status.pixel = pixel;
    }
}

int clamped(int position, int size) {
    return clamp(position, 0, size - 1);
}

// Position -1 - p reads what p reads, so the remainder is never taken of a negative number.
int mirrored(int position, int size) {
    int phase = int(uint(position ^ (position >> 31)) % uint(2 * size));
    return min(phase, 2 * size - 1 - phase);
}

int highProduct(int a, int b) {
    uint high, low;
    umulExtended(uint(a), uint(b), high, low);
    return int(high);
}

int quotient(int a, int b) {
    return pick(b == 0, 0, int(uint(a) / max(uint(b), 1u)));
}

uint magnitude(float a) {
    return floatBitsToUint(a) & MAGNITUDE;
}

uint signOf(float a) {
    return floatBitsToUint(a) & SIGN;
}

float fromBits(uint bits) {
    return uintBitsToFloat(bits ^ zero);
}

int toBits(float a) {
    return int(pick(magnitude(a) > INF, NAN, floatBitsToUint(a)));
}

float negated(float a) {
    return uintBitsToFloat(floatBitsToUint(a) ^ (SIGN ^ zero));
}

float absolute(float a) {
    return uintBitsToFloat(floatBitsToUint(a) & (MAGNITUDE ^ zero));
}

// Saturates, and turns NaN into 0.
int toInt(float a) {
    uint size = magnitude(a);
    bool fits = size < 0x4f000000u;
    int limit = pick(size > INF, 0, (floatBitsToInt(a) >> 31) ^ 0x7fffffff);
    return pick(fits, int(pick(fits, a, 0.0)), limit);
}

// On a device that flushes subnormals, a watch reports each value that is one or should have been.
// The frame is then done again in software.
void watch(float value) {
    check(magnitude(value) - 1u >= MIN_NORMAL - 1u, UNDERFLOW);
}

void watchSum(float sum, float a, float b) {
    bool cancels = magnitude(a) == magnitude(b);
    check(magnitude(sum) >= MIN_NORMAL || cancels, UNDERFLOW);
}

void watchProduct(float product, float a, float b) {
    bool isZero = min(magnitude(a), magnitude(b)) == 0u;
    check(magnitude(product) >= MIN_NORMAL || isZero, UNDERFLOW);
}

void watchQuotient(float result, float a, float b) {
    bool overInfinity = magnitude(b) == INF;
    bool isZero = magnitude(a) == 0u || overInfinity;
    check(magnitude(result) >= MIN_NORMAL || isZero, UNDERFLOW);
}

// What is left when a product cancels a number above 2^-70 is normal, or exactly 0.
void watchFma(float result, float a, float b, float c) {
    bool isCoarse = magnitude(c) > 0x1c800000u;
    bool isSafe = min(magnitude(a), magnitude(b)) == 0u || isCoarse;
    check(magnitude(result) >= MIN_NORMAL || isSafe, UNDERFLOW);
}
