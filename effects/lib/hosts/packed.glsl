// description = "Reads and writes BT.709 YUV 4:2:0, four by two pixels to a texel."

// Each float of a texel is a column of its block, and holds three bytes: the upper luma, the lower
// luma, and a chroma. The four chromas are the U and V of the left half, and those of the right.

#ifdef SS_PACKS
ivec2 ss_within;  // the pixel of the block that is being shaded
#endif

// A fit of toLinear that is within an eighth of a level, and that ss_curved undoes up to 2.
vec3 ss_uncurved(vec3 c) {
    vec3 fit = (((-0.080564 * c + 0.4687799) * c + 0.5868218) * c + 0.0247256) * c + 0.0011718;
    return mix(fit, c * (1.0 / 12.92), lessThanEqual(c, vec3(0.04045)));
}

vec4 ss_readPacked(sampler2D picture) {
#ifdef SS_PACKS
    ivec2 block = ivec2(gl_FragCoord.xy), within = ss_within;
#else
    ivec2 at = ivec2(gl_FragCoord.xy + ss_inputShift);
    ivec2 block = at >> ivec2(2, 1), within = at & ivec2(3, 1);
#endif
    ivec4 columns = ivec4(texelFetch(picture, block, 0));
    float y = float(columns[within.x] >> 8 * within.y & 255);
    vec2 uv = (vec2((within.x < 2 ? columns.xy : columns.zw) >> 16) - 128.0) * (1.0 / 224.0);
    vec3 tint = vec3(1.5748 * uv.y, -0.1873243 * uv.x - 0.4681243 * uv.y, 1.8556 * uv.x);
    return vec4(ss_uncurved(y * (1.0 / 219.0) + (tint - 16.0 / 219.0)), 1.0);
}

#ifdef SS_PACKS
const vec3 ss_luma = vec3(0.2126, 0.7152, 0.0722);

vec3 ss_shaded(int x, int y) {
    ss_within = ivec2(x, y);
    ss_spot = (gl_FragCoord.xy - 0.5) * vec2(4.0, 2.0) + vec2(x, y) + 0.5;
    ss_shadePixel();
    return ss_color.rgb;
}

vec2 ss_bytes(vec2 levels) { return floor(clamp(levels + 0.5, 0.0, 255.0)); }

// The two columns from x on.
vec2 ss_half(int x) {
    mat2x3 upper = mat2x3(ss_shaded(x, 0), ss_shaded(x + 1, 0));
    mat2x3 lower = mat2x3(ss_shaded(x, 1), ss_shaded(x + 1, 1));
    vec3 sum = upper[0] + upper[1] + lower[0] + lower[1];
    vec2 uv = (sum.br - dot(sum, ss_luma)) * (0.25 * 224.0 / vec2(1.8556, 1.5748));
    return ss_bytes(16.0 + (219.0 * ss_luma) * upper)
        + ss_bytes(16.0 + (219.0 * ss_luma) * lower) * 256.0
        + ss_bytes(128.0 + uv) * 65536.0;
}

void main() { ss_color = vec4(ss_half(0), ss_half(2)); }
#endif
