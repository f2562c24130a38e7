// The C++ that people write in shaders. Each function gives four numbers for a place from -1 to 1.
#include <metal_stdlib>
using namespace metal;

#define TAU (2 * M_PI_F)
#define SQUARE(x) ((x) * (x))
#define BELOW -1e-1
#if defined(__METAL_VERSION__) && !defined(NO_SUCH)
typedef float2 Point;
#else
#error not Metal
#endif
using Colour = half3;

constant float weights[3] = {0.25, 0.5, .25f};
constant int rows = 2, columns = rows + 1;
constant float grid[rows][columns] = {{0.1, 0.2, 0.3}, {0.4, 0.5}};
static constexpr constant float frame = 0.3, PI = 3;

float later(float x, float by = 2);

float4 conversions(float2 p) {
    int whole = p.x * 7;
    uint bits = uint(whole + 8) * 2654435761u ^ 0x9E3779B9;
    bool flag = whole & 1;
    half3 wide = 0.25;
    wide.yz += flag + (p.y > 0);
    whole += 0.7;
    whole %= 3;
    uchar small = 250 + int(p.y * 20);
    small += 3;
    return float4(whole / 2 + 7 / 2 * 0.1, (bits >> 8) / (float)0xffffff, wide.z - !flag, small / 255.0);
}

float4 reserved(float2 p) {
    float output = p.x, input = -p.y, sample = 1, smooth = 0.5, θ = 0.2, ss_main = 0.1, a__b = 0.05;
    float distance = metal::distance(p, 0.5), step = fast::min(output, input);
    return float4(output * smooth + θ, input + sample + ss_main + a__b, distance * frame, step * PI);
}

float4 macros(float2 p) { return float4(SQUARE(p.x + 1), sin(TAU * p.y), 1-BELOW, 2e-1 - -p.x); }

inline float doubled(float x) { return 2 * x; }
inline half doubled(half x) { return 3 * x; }
inline int doubled(int x) { return 4 * x; }
static inline __attribute__((always_inline)) float2 doubled(float2 x) { return x + 1; }
float2 rotate(float2 p, float angle) { return float2x2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p; }
float mod(float x, float y) { return 0.5; }

float4 overloads(float2 p) {
    return float4(doubled(p.x) + doubled(half(p.y)), doubled(1) * 0.1 + mod(p.x, 2), doubled(rotate(p, 1)) * later(0.2));
}

void exchange(thread float& a, thread float& b) { float kept = a; a = b; b = kept; }
void halve(thread float2* p) { *p /= 2; p->x += 0.1; }
float total(constant float* items, int count) {
    float sum = 0;
    for (int i = 0; i < count; ++i) sum += items[i];
    return sum;
}
void fill(thread float items[4], float with) { for (uint i = 0; i < 4; i++) items[i] = with * i; }

float4 references(float2 p) {
    float a = p.x, b = 0.3, items[4];
    exchange(a, b);
    halve(&p);
    fill(items, b);
    int index = 1;
    thread float& second = items[index++];
    second += index;
    constant float* rest = weights + 1;
    return float4(a - b, p.x + total(weights, 2), items[1] - items[3], rest[0] + *(rest + 1));
}

float4 arrays(float2 p) {
    const float2 corners[] = {float2(0, 1), {1, 0}, -1};
    array<float, 3> three = {{0.1, 0.2, p.x}};
    float sparse[5] = {p.y}, sum = 0;
    for (float2 corner : corners) sum += dot(corner, p);
    for (thread float& one : sparse) one += 0.5;
    int count = sizeof(corners) / sizeof(float2);
    return float4(sum, three[three.size() - 1] + count * 0.1, sparse[0] * sparse[4], grid[p.y > 0][int(p.x + 1.5)]);
}

struct Ray {
    Point origin = 0.25;
    Point direction;
    Ray() : direction(0) {}
    Ray(Point towards, float scale = 0.5) : direction(towards * scale) { origin.x = 0; }
    Point at(float t) const { return origin + direction * t; }
    void advance(float t) { this->origin = at(t); }
    static float speed() { return 1.5; }
    Ray operator*(float by) const;
};
Ray Ray::operator*(float by) const { Ray copy = *this; copy.direction *= by; return copy; }
typedef struct { float depth; Colour shade; int in; } Hit;
Hit operator+(Hit a, Hit b) { return {a.depth + b.depth, a.shade, b.in}; }

float4 structs(float2 p) {
    Ray ray(p), blank;
    ray.advance(Ray::speed());
    Hit near = {p.y, Colour{0.1, 0.2, 0.3}}, far = Hit{.depth = 0.5, .shade = 1, .in = 1};
    auto both = near + far;
    return float4((ray * 2).at(1), blank.origin.y + both.depth, both.shade.b + both.in);
}

template <typename T> T lerp(T a, T b, float t) { return a + (b - a) * t; }
template <int N> float power(float x) { float r = 1; for (int i = 0; i < N; i++) r *= x; return r; }
template <class T, int N> T last(constant T (&items)[N]) { return items[N - 1]; }
auto thirds(float2 p) { return p / 3; }

float4 templates(float2 p) {
    return float4(lerp(p, thirds(p), 0.5), lerp<float>(0, 1, p.x) + last(weights), power<3>(p.y) + power<2>(p.x));
}

namespace shapes {
constant float radius = 0.5;
enum class Kind : int { disc, ring = 4, box };
float size(float2 p) { return length(p) - radius; }
namespace square { float size(float2 p) { return max(abs(p.x), abs(p.y)) - radius; } }
}
namespace { enum Side { LEFT = -1, MIDDLE, RIGHT }; }

float4 namespaces(float2 p) {
    using namespace shapes;
    Kind kind = p.x < 0 ? Kind::ring : shapes::Kind::box;
    return float4(size(p), square::size(p), static_cast<int>(kind) * 0.2, kind == Kind::box ? RIGHT : LEFT);
}

float4 flow(float2 p) {
    float a = 0, b = 0, c;
    int n = 5;
    while (n--) { if (n == 3) continue; a += p.x / 4; }
    do b += 0.25; while (b < p.y);
    for (float i = 0, j = 1; ; i++, j *= 0.5) if (i > p.x * 3) { c = j; break; }
    switch (uint(p.y * 2 + 2)) { case 0: a = -a; case 1: b = -b; break; default: {} }
    (void)n;
    return float4(a, b, c, p.x > 0 and not (p.y > 0));
}

float4 matrices(float2 p) {
    float2x2 turn = float2x2(float2(0.8, 0.6), float2(-0.6, 0.8)), same(1);
    float3x2 affine = {float2(1, 0), float2(0.5, 1), p};
    float2 q = p;
    q *= turn * same * 0.5;
    same[1][0] = p.x;
    return float4(q + transpose(turn) * p, affine * float3(p, determinant(same + turn)) / 4);
}

float4 truths(float2 p) {
    float2 q = select(p, float2(0.5), p < 0 && p > -0.5);
    int2 whole = select(int2(1), int2(2), !(p > 0));
    return float4(q, all(p > 0) + 0.5 * any(p.xy == p.yx), whole.x - whole.y % -2);
}

float later(float x, float by) { return x * by; }
