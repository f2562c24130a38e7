// The parts of Metal's standard library that GLSL lacks, or has with another meaning. A shader gets
// those that it uses. The arguments for T are first widened to one type. `glsl::` names GLSL's own.

constant float M_E_F = 2.718281828, M_LOG2E_F = 1.442695041, M_LOG10E_F = 0.434294482;
constant float M_LN2_F = 0.693147181, M_LN10_F = 2.302585093;
constant float M_PI_F = 3.141592654, M_PI_2_F = 1.570796327, M_PI_4_F = 0.785398163;
constant float M_1_PI_F = 0.318309886, M_2_PI_F = 0.636619772, M_2_SQRTPI_F = 1.128379167;
constant float M_SQRT2_F = 1.414213562, M_SQRT1_2_F = 0.707106781;
constant float MAXFLOAT = 3.402823e38, FLT_MAX = 3.402823e38, FLT_MIN = 1.175495e-38;
constant float FLT_EPSILON = 1.192093e-7;
constant half MAXHALF = 65504, HALF_MAX = 65504, HALF_MIN = 6.103516e-5, HALF_EPSILON = 9.765625e-4;
constant float INFINITY = as_type<float>(0x7f800000), HUGE_VALF = INFINITY, HUGE_VALH = INFINITY;
constant float NAN = as_type<float>(0x7fc00000);
constant int INT_MAX = 0x7fffffff, INT_MIN = -0x7fffffff - 1, SHRT_MAX = 32767, USHRT_MAX = 65535;
constant int UCHAR_MAX = 255;
constant uint UINT_MAX = 0xffffffff, UINT32_MAX = 0xffffffff;

namespace real {
template <class T> T saturate(T x) { return clamp(x, 0, 1); }
template <class T> T fmod(T x, T y) { return x - y * trunc(x / y); }
template <class T> T round(T x) { return sign(x) * floor(abs(x) + 0.5); }
template <class T> T fma(T a, T b, T c) { return a * b + c; }
template <class T> T divide(T x, T y) { return x / y; }
template <class T> T fdim(T x, T y) { return max(x - y, 0); }
template <class T> T exp10(T x) { return exp(x * M_LN10_F); }
template <class T> T log10(T x) { return log(x) * M_LOG10E_F; }
template <class T> T sinpi(T x) { return sin(x * M_PI_F); }
template <class T> T cospi(T x) { return cos(x * M_PI_F); }
template <class T> T tanpi(T x) { return tan(x * M_PI_F); }
template <class T> T ldexp(T x, T power) { return x * exp2(power); }
template <class T> T copysign(T x, T y) { return select(abs(x), -abs(x), y < 0); }
template <class T> T fmin3(T a, T b, T c) { return min3(a, b, c); }
template <class T> T fmax3(T a, T b, T c) { return max3(a, b, c); }
template <class T> T fmedian3(T a, T b, T c) { return median3(a, b, c); }
template <class T> T atan2(T y, T x) { return glsl::atan(y, x + T(x == 0 && y == 0)); }
template <class T> auto signbit(T x) { return x < 0; }
template <class T> auto isfinite(T x) { return !(isnan(x) || isinf(x)); }
template <class T> auto length_squared(T x) { return dot(x, x); }
template <class T> auto distance_squared(T a, T b) { return dot(a - b, a - b); }

// Its edges may be reversed.
template <class T> T smoothstep(T from, T to, T x) {
    T t = clamp((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// A negative number has whole powers.
template <class T> T pow(T x, T y) {
    T size = powr(select(x, abs(x), y == floor(y)), y);
    return select(select(size, -size, x < 0 && fract(y / 2) == 0.5), 1, y == 0);
}

template <class T, class U> T sincos(T x, thread U& cosine) {
    cosine = cos(x);
    return sin(x);
}

template <class T, class U> T modf(T x, thread U& whole) {
    whole = trunc(x);
    return x - trunc(x);
}

template <class T, class U> T frexp(T x, thread U& power) {
    T found = select(floor(log2(abs(x))) + 1, 0, x == 0);
    power = found;
    return x / exp2(found);
}
}

namespace ordered {
template <class T> T min3(T a, T b, T c) { return min(a, min(b, c)); }
template <class T> T max3(T a, T b, T c) { return max(a, max(b, c)); }
template <class T> T median3(T a, T b, T c) { return max(min(a, b), min(max(a, b), c)); }
}

namespace whole {
template <class T> T remainder(T a, T b) { return a - a / b * b; }
template <class T> T select(T a, T b, T second) { return a + (b - a) * second; }
template <class T> T absdiff(T a, T b) { return max(a, b) - min(a, b); }
template <class T> T mul24(T a, T b) { return a * b; }
template <class T> T mad24(T a, T b, T c) { return a * b + c; }
template <class T> T rotate(T x, T bits) { return x << (bits & 31) | x >> (32 - bits & 31) & (T(1) << (bits & 31)) - 1; }
template <class T> T extract_bits(T x, T offset, T bits) { return x << 32 - offset - bits >> 32 - bits; }
template <class T> T ctz(T x) { return popcount(~x & x - 1); }

template <class T> T popcount(T x) {
    T count = 0;
    for (int bit = 0; bit < 32; bit++) count += x >> bit & 1;
    return count;
}

template <class T> T clz(T x) {
    for (int bits = 1; bits < 32; bits *= 2) x |= x >> bits;
    return popcount(~x);
}

template <class T> T reverse_bits(T x) {
    T reversed = 0;
    for (int bit = 0; bit < 32; bit++) reversed |= (x >> bit & 1) << 31 - bit;
    return reversed;
}
}

// Not Metal's, but listings use them as if they were.
namespace borrowed {
template <class T> T smootherstep(T from, T to, T x) {
    T t = clamp((x - from) / (to - from), 0, 1);
    return t * t * t * (t * (6 * t - 15) + 10);
}
}

namespace packing {
float4 unpack_unorm4x8_to_float(uint x) { return float4(x >> uint4(0, 8, 16, 24) & 255) / 255; }
half4 unpack_unorm4x8_to_half(uint x) { return unpack_unorm4x8_to_float(x); }

uint pack_float_to_unorm4x8(float4 x) {
    uint4 bytes = uint4(rint(saturate(x) * 255)) << uint4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}
}
