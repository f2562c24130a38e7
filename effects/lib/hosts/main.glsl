out vec4 ss_color;
uniform float ss_opacity;

// Half floats may be rounded down at each blend, which must not let an opaque pixel show through.
float ss_solid(float alpha) { return alpha > 0.998 ? 1.0 : max(alpha, 0.0); }

// Straight alpha and the sRGB curve, as files and screens take them.
vec4 ss_encode(vec4 color) {
#ifdef SS_PACKS
    color.rgb = ss_curved(color.rgb);  // YUV lies outside RGB at coloured edges, and comes back so
#else
    color = vec4(ss_curved(clamp(straight(color), 0.0, 1.0)), ss_solid(color.a));
#endif
#ifdef SS_DITHER
    // A low-discrepancy pattern, under half a level so that exact levels stay as they are.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color += grain * (0.86 / 255.0);
#endif
    return color;
}

#ifdef SS_BELOW
uniform sampler2D ss_belowTexture;

vec3 ss_blended(vec3 below, vec3 above) {
    if (SS_BLEND == SS_ADD) return min(below + above, 1.0);
    if (SS_BLEND == SS_DARKEN) return min(below, above);
    if (SS_BLEND == SS_LIGHTEN) return max(below, above);
    // The rest pivot on mid-grey or on white as designers know them: in sRGB values.
    vec3 a = toSrgb(below), b = toSrgb(above);
    if (SS_BLEND == SS_MULTIPLY) return toLinear(a * b);
    if (SS_BLEND == SS_SCREEN) return toLinear(a + b - a * b);
    if (SS_BLEND == SS_DIFFERENCE) return toLinear(abs(a - b));
    return toLinear(mix(2.0 * a * b, 1.0 - 2.0 * (1.0 - a) * (1.0 - b), step(0.5, a)));
}

vec4 ss_composite(vec4 above, vec4 below) {
    if (SS_BLEND == SS_SUM) return above + below;
    if (SS_BLEND != SS_NORMAL) {
        above.rgb = mix(above.rgb, ss_blended(straight(below), straight(above)) * above.a, below.a);
    }
    return over(above, below);
}
#endif

#ifdef SS_CLIPPED
uniform vec4 ss_clipBox;  // left, top, right and bottom

// The shares of a cell that lie between the box's sides, and between its top and bottom.
vec2 ss_between(vec2 p, float side) {
    vec2 across = ss_pixelStep(vec2(side, 0.0)), down = ss_pixelStep(vec2(0.0, side));
    vec2 xSlope = vec2(across.x, down.x), ySlope = vec2(across.y, down.y);
    vec4 past = p.xyxy - ss_clipBox;
    return vec2(pixelArea(past.x, xSlope) - pixelArea(past.z, xSlope),
                pixelArea(past.y, ySlope) - pixelArea(past.w, ySlope));
}

// Their product is the area inside the box, except at a corner, where the pixel is split.
float ss_inClip(vec2 p) {
    vec2 shares = ss_between(p, 1.0);
    bool corner = all(lessThan(abs(shares - 0.5), vec2(0.499)));
    float area = corner ? 0.0 : shares.x * shares.y;
    for (int i = corner ? 0 : 64; i < 64; i++) {
        shares = ss_between(p + ss_pixelStep((vec2(i % 8, i / 8) - 3.5) / 8.0), 1.0 / 8.0);
        area += shares.x * shares.y / 64.0;
    }
    return area;
}
#endif

void ss_shadePixel() {
    vec2 p = ss_fromMiddle() * pixel;
#if defined(OWN_ENCODING) && defined(SS_AS_IT_IS)
    ss_color = encodedAt(p);
    ss_color.a = ss_solid(ss_color.a);
    return;
#endif
    ss_color = SS_ENTRY(p);
#ifdef SS_WATCHED
    ss_watch(ss_color);
#ifndef SS_BUFFER  // which may hold packed bits
    ss_color = mix(ss_color, vec4(0.0), isnan(ss_color));  // or a blur would spread it
#endif
#endif
#ifdef SS_FADED
    ss_color *= ss_opacity;
#endif
#ifdef SS_CLIPPED
    ss_color *= ss_inClip(p);
#endif
#ifdef SS_BELOW
    ivec2 here = min(ivec2(gl_FragCoord.xy), textureSize(ss_belowTexture, 0) - 1);
    ss_color = ss_composite(ss_color, texelFetch(ss_belowTexture, here, 0));
#endif
#if defined(SS_ENCODE) || defined(SS_PACKS)
    ss_color = ss_encode(ss_color);
#endif
#ifdef SS_WATCHED
    if (ss_probing) ss_color = vec4(ss_sawNan, ss_turns > SS_LOOP_TURNS, ss_turns, 1.0);
#endif
}

#ifndef SS_PACKS
void main() { ss_shadePixel(); }
#endif
