// The built-in functions that GLSL and Metal share, for the editor's help. T is a number or a
// vector, and a function works on each of its components.

T step(T edge, T x);  // 0 where x is below the edge, and 1 from the edge on.
// 0 up to edge0, 1 from edge1 on, and the curve t²(3 − 2t) between them, which is flat at both ends.
T smoothstep(T edge0, T edge1, T x);
T mix(T a, T b, T amount);  // a at an amount of 0, b at 1, and a straight blend between.
T clamp(T x, T low, T high);  // x, held between low and high.
T min(T a, T b);  // The smaller of the two.
T max(T a, T b);  // The larger of the two.
T abs(T x);  // x without its sign.
T sign(T x);  // −1, 0 or 1.
T floor(T x);  // The whole number at or below x.
T ceil(T x);  // The whole number at or above x.
T round(T x);  // The nearest whole number.
T trunc(T x);  // x without its fraction, so rounded towards zero.
T fract(T x);  // x − floor(x): it rises from 0 to 1, and starts again at each whole number.
T mod(T x, T period);  // x − period · floor(x / period), which repeats for negative x too.
T pow(T x, T power);  // x to a power. Keep x positive.
T sqrt(T x);  // The square root.
T inversesqrt(T x);  // 1 / sqrt(x).
T exp(T x);  // e to the power of x.
T exp2(T x);  // 2 to the power of x.
T log(T x);  // The natural logarithm.
T log2(T x);  // The logarithm to base 2.
T sin(T angle);  // The sine of an angle in radians: a wave from −1 to 1 that repeats after 2π.
T cos(T angle);  // The cosine of an angle in radians. It is 1 at 0.
T tan(T angle);  // The tangent of an angle in radians.
T asin(T x);  // The angle whose sine is x, from −π/2 to π/2.
T acos(T x);  // The angle whose cosine is x, from 0 to π.
T atan(T slope);  // The angle of a slope, from −π/2 to π/2.
T sinh(T x);  // The hyperbolic sine.
T cosh(T x);  // The hyperbolic cosine.
T tanh(T x);  // The hyperbolic tangent: an S from −1 to 1.
T asinh(T x);  // The inverse of sinh.
T acosh(T x);  // The inverse of cosh.
T atanh(T x);  // The inverse of tanh.
T radians(T degrees);  // An angle in radians.
T degrees(T radians);  // An angle in degrees.
float length(T v);  // How long a vector is. Of a position, its distance from the origin.
float distance(T a, T b);  // How far apart two points are.
float dot(T a, T b);  // The sum of the products. If b has length 1, how far a reaches along it.
T cross(T a, T b);  // The vector at right angles to two vectors of three.
T normalize(T v);  // The same direction, with a length of 1.
T reflect(T ray, T normal);  // A ray after it bounces off a surface.
T refract(T ray, T normal, float ratio);  // A ray after it bends into a surface.
T faceforward(T normal, T ray, T reference);  // The normal, turned to face the ray.
T fwidth(T x);  // How much x changes to the next pixel across, plus how much to the next one down.
T dFdx(T x);  // How much x changes to the next pixel across.
T dFdy(T x);  // How much x changes to the next row of pixels.
bool any(T tests);  // Whether any component is true.
bool all(T tests);  // Whether every component is true.
bool isnan(T x);  // Whether x is not a number, as 0 / 0 is not.
bool isinf(T x);  // Whether x is infinite.
T transpose(T matrix);  // The matrix with its rows and columns swapped.
float determinant(T matrix);  // By how much a matrix scales areas or volumes.
