#define sampler2D int
#define texture(...) ss_lookUp(__VA_ARGS__)
#define textureLod(picture, uv, level) ss_lookUp(picture, uv)
#define texelFetch(picture, at, level) ss_lookUp(picture, (vec2(at) + 0.5) / ({{size}}))
#define textureSize(picture, level) ivec2({{size}})

// Pictures go by number, since not every target has them as samplers.
vec4 ss_lookUp(int picture, vec2 uv) {
    vec2 p = (uv - 0.5) * frame;
    {{cases}}
    return vec4(0.0);
}

vec4 ss_lookUp(int picture, vec2 uv, float bias) { return ss_lookUp(picture, uv); }
