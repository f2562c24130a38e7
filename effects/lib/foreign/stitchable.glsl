// description = "Calls a stitchable function of Metal's, through `ss_shaded`."

#ifdef SS_STUDIO
// Rounded, so that a pixel's centre is exact and noise that is made from it has the same grain.
vec2 ss_inPoints(vec2 p) { return floor((p / frame + 0.5) * ss_viewSize() * 1024.0 + 0.5) / 1024.0; }
#else
vec2 ss_inPoints(vec2 p) { return ss_position * (ss_viewHeight / ss_size.y); }
#endif

#if defined(HAS_to) && defined(SS_ONE_VIEW)
vec4 transition(vec2 p) { return ss_fromMetal(ss_shaded(ss_inPoints(p))); }
#elif defined(HAS_to)
// The other picture shows where the shader has cleared the view. Where the view was clear anyway,
// it fades, so that both ends are exact.
vec4 transition(vec2 p) {
    vec4 shaded = ss_fromMetal(ss_shaded(ss_inPoints(p)));
    vec4 other = applies_to == INCOMING ? from() : to();
    return shaded + other * max(1.0 - shaded.a - (1.0 - ss_viewHere().a) * ss_presence(), 0.0);
}
#else
vec4 apply(vec2 p) { return ss_fromMetal(ss_shaded(ss_inPoints(p))); }
#endif
