// The built-in names that only Metal has, for the editor's help.

T saturate(T x);  // x, held between 0 and 1.
T smootherstep(T edge0, T edge1, T x);  // As smoothstep, with the curve t³(6t² − 15t + 10). Metal lacks it, so exports add it.
T select(T a, T b, T test);  // b where the test is true, and otherwise a.
T atan2(T y, T x);  // The angle of the point (x, y), from −π to π.
T fmod(T x, T y);  // The remainder of x / y, with the sign of x.
T fabs(T x);  // x without its sign.
T fmin(T a, T b);  // The smaller of the two.
T fmax(T a, T b);  // The larger of the two.
T min3(T a, T b, T c);  // The smallest of the three.
T max3(T a, T b, T c);  // The largest of the three.
T median3(T a, T b, T c);  // The middle one of the three.
T fmin3(T a, T b, T c);  // The smallest of the three.
T fmax3(T a, T b, T c);  // The largest of the three.
T fmedian3(T a, T b, T c);  // The middle one of the three.
T rint(T x);  // The nearest whole number. A half goes to the even one.
T rsqrt(T x);  // 1 / sqrt(x).
T powr(T x, T power);  // x to a power, for x of 0 or more.
T exp10(T x);  // 10 to the power of x.
T log10(T x);  // The logarithm to base 10.
T sinpi(T x);  // sin(πx).
T cospi(T x);  // cos(πx).
T tanpi(T x);  // tan(πx).
T sincos(T angle, thread T& cosine);  // The sine. The cosine goes to the second argument.
T fma(T a, T b, T c);  // a · b + c.
T divide(T x, T y);  // x / y.
T fdim(T x, T y);  // x − y, or 0 if that is negative.
T copysign(T x, T y);  // The size of x with the sign of y.
T ldexp(T x, T power);  // x times 2 to a power.
T frexp(T x, thread T& power);  // Splits x into a fraction and a power of 2.
T modf(T x, thread T& whole);  // The fraction of x, with its sign. The rest goes to `whole`.
T dfdx(T x);  // How much x changes to the next pixel across.
T dfdy(T x);  // How much x changes to the next pixel down.
float length_squared(T v);  // dot(v, v), which needs no square root.
float distance_squared(T a, T b);  // The square of how far apart two points are.
bool signbit(T x);  // Whether x is negative.
bool isfinite(T x);  // Whether x is a number, and not infinite.
T remainder(T a, T b);  // What is left of a whole number after dividing it.
T absdiff(T a, T b);  // How far apart two whole numbers are.
T mul24(T a, T b);  // The product of two small whole numbers.
T mad24(T a, T b, T c);  // a · b + c, of small whole numbers.
T rotate(T x, T bits);  // The bits of a whole number, turned to the left.
T extract_bits(T x, T offset, T bits);  // Some of the bits of a whole number.
T reverse_bits(T x);  // The bits in the opposite order.
T popcount(T x);  // How many bits are set.
T clz(T x);  // How many zeros lead the bits.
T ctz(T x);  // How many zeros end the bits.
uint pack_float_to_unorm4x8(float4 x);  // Four numbers from 0 to 1, as four bytes.
float4 unpack_unorm4x8_to_float(uint bytes);  // Four bytes, as numbers from 0 to 1.
half4 unpack_unorm4x8_to_half(uint bytes);  // Four bytes, as numbers from 0 to 1.

constant float M_PI_F;  // π.
constant float M_PI_2_F;  // π / 2.
constant float M_PI_4_F;  // π / 4.
constant float M_1_PI_F;  // 1 / π.
constant float M_E_F;  // e.
constant float M_SQRT2_F;  // The square root of 2.
constant float M_SQRT1_2_F;  // The square root of one half.
constant float FLT_MAX;  // The largest float.
constant float FLT_EPSILON;  // The gap between 1 and the next float.

// The view that a layer effect is applied to.
struct Layer {
    half4 sample(float2 position);  // The view's colour at a position in points. It is clear outside itself.
};

// A picture that is passed as an argument.
struct texture2d {
    half4 sample(sampler how, float2 uv);  // The picture's colour at a place from 0 to 1.
    half4 read(uint2 pixel);  // One pixel of the picture, unfiltered.
    uint get_width();  // The picture's width in pixels.
    uint get_height();  // The picture's height in pixels.
};
