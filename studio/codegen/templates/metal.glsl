// Unlike fmod, this never turns negative for a positive y.
float mod(float x, float y) { return x - y * floor(x / y); }
vec2 mod(vec2 x, vec2 y) { return x - y * floor(x / y); }
vec3 mod(vec3 x, vec3 y) { return x - y * floor(x / y); }
vec4 mod(vec4 x, vec4 y) { return x - y * floor(x / y); }
vec2 mod(vec2 x, float y) { return x - y * floor(x / y); }
vec3 mod(vec3 x, float y) { return x - y * floor(x / y); }
vec4 mod(vec4 x, float y) { return x - y * floor(x / y); }

#define radians(x) ((x) * PI / 180.0)
#define degrees(x) ((x) * 180.0 / PI)

// Metal has these for vectors alone.
float length(float x) { return abs(x); }
float distance(float a, float b) { return abs(a - b); }
float dot(float a, float b) { return a * b; }
float normalize(float x) { return sign(x); }
