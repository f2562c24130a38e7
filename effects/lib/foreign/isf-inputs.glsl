// description = "What an ISF file is given, in both of its stages."

int ss_PASSINDEX = SS_PASS_INDEX;  // not a constant, which could index past an array in a dead branch
vec4 ss_DATE = vec4(2000.0, 1.0, 1.0, time);

#if defined(SS_VERTEX)
in vec2 ss_vertex;
out vec2 ss_normCoord;

vec4 ss_corner() { return vec4(ss_vertex, 0.0, 1.0); }

void ss_vertShaderInit() {
    gl_Position = ss_corner();
    ss_normCoord = 0.5 * ss_vertex + 0.5;
}
#elif defined(SS_HAS_VERTEX)
in vec2 ss_normCoord;
#else
vec2 ss_normCoord = ss_uv;
#endif

#define ss_pixelCoord floor(ss_normCoord * resolution)
#define ss_texCoord vec4[1](vec4(ss_normCoord, 0.0, 1.0))

// A point parameter, in pixels from the bottom left.
vec2 ss_inPixels(vec2 point) { return (vec2(point.x, -point.y) / frame + 0.5) * resolution; }

SS_PLACES

vec2 ss_IMG_SIZE(sampler2D picture) { return vec2(textureSize(picture, 0)); }

vec4 ss_IMG_NORM_PIXEL(sampler2D picture, vec2 uv) {
    vec4 color = ss_textureLod(picture, uv, 0.0);
#ifndef SS_STUDIO
    color.rgb = straight(color);  // exported code is given colours times alpha
#endif
    return color;
}

vec4 ss_IMG_PIXEL(sampler2D picture, vec2 at) {
    return ss_IMG_NORM_PIXEL(picture, at / ss_IMG_SIZE(picture));
}

// These pictures have no smaller levels for a bias to choose.
vec4 ss_IMG_NORM_PIXEL(sampler2D picture, vec2 uv, float bias) { return ss_IMG_NORM_PIXEL(picture, uv); }
vec4 ss_IMG_PIXEL(sampler2D picture, vec2 at, float bias) { return ss_IMG_PIXEL(picture, at); }

vec4 ss_IMG_THIS_PIXEL(sampler2D picture) { return ss_IMG_NORM_PIXEL(picture, ss_normCoord); }
vec4 ss_IMG_THIS_NORM_PIXEL(sampler2D picture) { return ss_IMG_THIS_PIXEL(picture); }
