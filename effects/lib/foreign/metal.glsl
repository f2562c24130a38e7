// description = "What SwiftUI gives a shader: points from the top left, and sRGB values times alpha."

uniform float ss_viewHeight;  // in points, which are the project's pixels

vec2 ss_viewSize() { return floor(frame * ss_viewHeight + 0.5); }

vec3 ss_toStraight3(vec4 c) { return toSrgb(straight(c)); }
vec4 ss_toStraight4(vec4 c) { return vec4(toSrgb(straight(c)), c.a); }
vec4 ss_toMetal(vec4 c) { return vec4(toSrgb(straight(c)) * c.a, c.a); }

// What a colour has beyond its alpha is light that it adds to whatever lies under it.
vec4 ss_fromMetal(vec4 c) {
    ss_watch(c);
    c = clamp(c, 0.0, 1.0);
    return vec4(toLinear(min(straight(c), 1.0)) * c.a + toLinear(max(c.rgb - c.a, 0.0)), c.a);
}

#ifdef HAS_to
float ss_presence() { return applies_to == INCOMING ? progress : 1.0 - progress; }
vec4 ss_view() { return applies_to == INCOMING ? to() : from(); }
vec4 ss_view(vec2 p) { return applies_to == INCOMING ? to(p) : from(p); }
#else
vec4 ss_view() { return source(); }
vec4 ss_view(vec2 p) { return source(p); }
#endif

vec4 ss_viewColor() { return ss_toMetal(ss_view()); }

// The layer is clear outside itself. The studio encodes it first, so that it is filtered as
// SwiftUI filters it.
vec4 ss_sampleLayer(vec2 position) {
    ss_watch(position.xyxy);
    vec2 uv = position / ss_viewSize();
#ifdef HAS_encoded
    uv = ss_inPicture(uv);
    vec2 size = vec2(textureSize(ss_encoded, 0));
    vec4 color = textureLod(ss_encoded, uv, 0.0);
#else
    vec2 size = resolution;
    vec4 color = ss_toMetal(ss_view((uv - 0.5) * frame));
#endif
    vec2 inside = clamp(min(uv, 1.0 - uv) * size + 0.5, 0.0, 1.0);
    return color * inside.x * inside.y;
}

#ifdef HAS_metalImage
#ifdef SS_STUDIO
vec2 ss_imageSize() { return vec2(textureSize(ss_metalImage, 0)); }
vec4 ss_readImage(vec2 at) { return ss_toMetal(textureLod(ss_metalImage, (at + 0.5) / ss_imageSize(), 0.0)); }
#else
vec2 ss_imageSize() { return ss_viewSize(); }
vec4 ss_readImage(vec2 at) { return ss_toMetal(metalImage(((at + 0.5) / ss_imageSize() - 0.5) * frame)); }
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
