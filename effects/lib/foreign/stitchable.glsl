// description = "Calls a stitchable function of Metal's, through `ss_shaded`."

// Rounded, so that a pixel's centre is exact and noise that is made from it has the same grain.
vec2 ss_position(vec2 p) { return floor((p / frame + 0.5) * ss_viewSize() * 1024.0 + 0.5) / 1024.0; }

#ifdef HAS_to
// The other picture shows where the shader has cleared the view. Where the view was clear anyway,
// it fades, so that both ends are exact.
vec4 transition(vec2 p) {
    vec4 shaded = ss_fromMetal(ss_shaded(ss_position(p)));
    vec4 other = applies_to == INCOMING ? from() : to();
    return shaded + other * max(1.0 - shaded.a - (1.0 - ss_view().a) * ss_presence(), 0.0);
}
#else
vec4 apply(vec2 p) { return ss_fromMetal(ss_shaded(ss_position(p))); }
#endif
