// description = "What SwiftUI gives a shader: points from the top left, and sRGB values times alpha."

#ifdef SS_STUDIO
uniform float ss_viewHeight;  // in points, which are the project's pixels
#endif

vec2 ss_viewSize() { return floor(frame * ss_viewHeight + 0.5); }

#ifdef SS_IN_SRGB
// Exported code has its colours in this form already.
vec4 ss_toPremultiplied(vec4 c) { return c; }
vec4 ss_fromMetal(vec4 c) { return clamp(c, 0.0, 1.0); }
#else
vec4 ss_toPremultiplied(vec4 c) { return vec4(toSrgb(straight(c)) * c.a, c.a); }

// What a colour has beyond its alpha is light that it adds to whatever lies under it.
vec4 ss_fromMetal(vec4 c) {
    ss_watch(c);
    c = clamp(c, 0.0, 1.0);
    return vec4(toLinear(min(straight(c), 1.0)) * c.a + toLinear(max(c.rgb - c.a, 0.0)), c.a);
}
#endif

#if defined(HAS_to) && defined(SS_ONE_VIEW)
// An app has only the view that comes or goes, and the other picture is clear.
float ss_presence() { return mix(progress, 1.0 - progress, ss_host_leaving); }
vec4 ss_viewAt(vec2 p) { return ss_readTo(p); }
vec4 ss_viewHere() { return ss_viewAt(ss_p); }
#elif defined(HAS_to)
float ss_presence() { return applies_to == INCOMING ? progress : 1.0 - progress; }
vec4 ss_viewHere() { return applies_to == INCOMING ? to() : from(); }
vec4 ss_viewAt(vec2 p) { return applies_to == INCOMING ? to(p) : from(p); }
#else
vec4 ss_viewHere() { return source(); }
vec4 ss_viewAt(vec2 p) { return source(p); }
#endif

vec4 ss_viewColor() { return ss_toPremultiplied(ss_viewHere()); }

// The layer is clear outside itself.
vec4 ss_sampleLayer(vec2 position) {
    ss_watch(position.xyxy);
    vec2 uv = position / ss_viewSize();
#ifdef HAS_encoded
    // In sRGB values already, so that it is filtered as SwiftUI filters it.
    uv = ss_inPicture(uv);
    vec2 size = vec2(textureSize(ss_encoded, 0));
    vec4 color = textureLod(ss_encoded, uv, 0.0);
#else
    vec2 size = resolution;
    vec4 color = ss_toPremultiplied(ss_viewAt((uv - 0.5) * frame));
#endif
    vec2 inside = clamp(min(uv, 1.0 - uv) * size + 0.5, 0.0, 1.0);
    return color * inside.x * inside.y;
}

#ifdef HAS_metalImage
#ifdef SS_STUDIO
vec2 ss_imageSize() { return vec2(textureSize(ss_metalImage, 0)); }
vec4 ss_readImage(vec2 at) { return ss_toPremultiplied(textureLod(ss_metalImage, (at + 0.5) / ss_imageSize(), 0.0)); }
#else
vec2 ss_imageSize() { return ss_metalImageSize; }
vec4 ss_readImage(vec2 at) { return ss_toPremultiplied(metalImage(((at + 0.5) / ss_imageSize() - 0.5) * frame)); }
#endif

// Past its edge a picture is held (0), repeated (1), mirrored (2) or clear (3).
float ss_wrapped(float at, float size, int edge) {
    float turn = mod(at + 0.5, 2.0 * size);
    if (edge == 1) return floor(mod(turn, size));
    return edge == 2 ? floor(min(turn, 2.0 * size - turn)) : clamp(at, 0.0, size - 1.0);
}

vec4 ss_texel(vec2 at, ivec2 edges) {
    vec2 size = ss_imageSize();
    vec2 inside = vec2(ss_wrapped(at.x, size.x, edges.x), ss_wrapped(at.y, size.y, edges.y));
    bool isClear = (edges.x == 3 && inside.x != at.x) || (edges.y == 3 && inside.y != at.y);
    return isClear ? vec4(0.0) : ss_readImage(inside);
}

vec4 ss_sampleImage(vec2 at, bool isSmooth, ivec2 edges) {
    if (!isSmooth) return ss_texel(floor(at), edges);
    vec2 first = floor(at - 0.5), share = at - 0.5 - first;
    vec4 above = mix(ss_texel(first, edges), ss_texel(first + vec2(1.0, 0.0), edges), share.x);
    vec4 below = mix(ss_texel(first + vec2(0.0, 1.0), edges), ss_texel(first + 1.0, edges), share.x);
    return mix(above, below, share.y);
}
#endif
