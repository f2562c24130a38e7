// The built-in names that only GLSL has, for the editor's help.

T atan(T y, T x);  // The angle of the point (x, y), from −π to π.
T roundEven(T x);  // The nearest whole number. A half goes to the even one.
T modf(T x, out T whole);  // The fraction of x, with its sign. The rest goes to `whole`.
T inverse(T matrix);  // The matrix that undoes this one.
T matrixCompMult(T a, T b);  // Two matrices multiplied entry by entry.
T outerProduct(T column, T row);  // The matrix of every product of two vectors' components.
T lessThan(T a, T b);  // a < b, for each component.
T lessThanEqual(T a, T b);  // a <= b, for each component.
T greaterThan(T a, T b);  // a > b, for each component.
T greaterThanEqual(T a, T b);  // a >= b, for each component.
T equal(T a, T b);  // a == b, for each component.
T notEqual(T a, T b);  // a != b, for each component.
T not(T tests);  // The opposite of each component.
T floatBitsToInt(T x);  // The bits of a float, as an int.
T floatBitsToUint(T x);  // The bits of a float, as a uint.
T intBitsToFloat(T bits);  // The float that has these bits.
T uintBitsToFloat(T bits);  // The float that has these bits.
vec4 texture(sampler2D picture, vec2 uv);  // A picture's colour at a place from 0 to 1.
vec4 textureLod(sampler2D picture, vec2 uv, float level);  // A picture's colour, from one of its mipmaps.
vec4 textureGrad(sampler2D picture, vec2 uv, vec2 dx, vec2 dy);  // A picture's colour, averaged over a footprint.
vec4 texelFetch(sampler2D picture, ivec2 pixel, int level);  // One pixel of a picture, unfiltered.
ivec2 textureSize(sampler2D picture, int level);  // A picture's size in pixels.
vec4 gl_FragCoord;  // The middle of this pixel, in pixels.
