// description = "Switches each pixel at `float wipe(vec2 p)`, from 0 to 1."
// uses = ["edge", "area"]
// plot = { function = "profile", width = "softness" }
// opaque = []
//
// [params.softness]
// type = "float"
// default = 0.05
// min = 0
// max = 1
// optional = true
// help = "The width of the edge, as a share of the whole way that it travels."
//
// [params.reverse]
// type = "bool"
// default = false
// help = "Switch the pixels in the opposite order."
//
// [params.profile]
// when = { softness = true }
//
// [params.edge_width]
// type = "float"
// default = 0
// min = 0
// max = 0.3
// optional = true
// group = "Coloured edge"
// label = "Width"
// help = "The width of a coloured band on the edge. 0 leaves it out."
//
// [params.edge_color]
// type = "color"
// default = "#ffffff"
// group = "Coloured edge"
// label = "Colour"
// when = { edge_width = true }
// help = "The colour of the band."
//
// [params.glow]
// type = "float"
// default = 0
// min = 0
// max = 1
// optional = true
// group = "Glow"
// label = "Amount"
// help = "The strength of light that rides the edge. 0 leaves it out."
//
// [params.glow_color]
// type = "color"
// default = "#ffb34d"
// group = "Glow"
// label = "Colour"
// when = { glow = true }
// help = "The colour of the light."
//
// [params.glow_width]
// type = "float"
// default = 0.1
// min = 0.005
// max = 0.3
// group = "Glow"
// label = "Width"
// when = { glow = true }
// help = "How far the light reaches on each side of the edge."
//
// [params.luma_map]
// type = "bool"
// default = false
// fixed = true
// help = "Draw when each pixel switches, for a luma file."
//
// [params.tile_states]
// type = "bool"
// default = false
// fixed = true
// help = "Given the range of the field in each tile as `from`, draw which tiles are at rest."

// The edge starts wholly before the first pixel and ends wholly past the last.
float ss_margin() { return 0.5 * ((profile == STEP ? 0.0 : softness) + edge_width); }
float ss_front() { return mix(-ss_margin(), 1.0 + ss_margin(), progress); }

float areaField(vec2 p) {
    float when = wipe(p);
    ss_watch(vec4(when));
    when = clamp(when, 0.0, 1.0);
    return reverse ? 1.0 - when : when;
}

float areaGap(float when) {
    float reach = max(ss_margin(), glow > 0.0 ? glow_width : 0.0);
#ifdef BEND_REACH
    reach = max(reach, BEND_REACH);
#endif
    return abs(when - ss_front()) - reach;
}

// Flat parts of a field at 0 or 1 would switch the instant that the transition starts or ends, so
// these are the least and the most that any pixel has switched.
vec2 ss_endFades() {
    return vec2(ease(SMOOTHSTEP, 1000.0 * progress - 999.0), ease(SMOOTHSTEP, 1000.0 * progress));
}

// Whether all of a range of the field is still `from`, and whether all of it is already `to`.
vec4 ss_atRest(vec2 range) {
    bool ahead = range.x > ss_front() && areaGap(range.x) > 0.0 && ss_endFades().x == 0.0;
    bool past = range.y < ss_front() && areaGap(range.y) > 0.0 && ss_endFades().y == 1.0;
    return vec4(ahead, past, 0.0, 1.0);
}

// The shares of the pixel that the band has left and has reached, and the light on it.
vec4 areaPaint(vec2 p, float when, vec2 slope) {
#if defined(SS_STUDIO) || defined(JUMPING_FIELD) || defined(SS_CUSTOM)
    // The field stays within 0 and 1 across the whole pixel, however steep it seems.
    slope *= min(2.0 * min(when, 1.0 - when) / max(abs(slope.x) + abs(slope.y), TINY), 1.0);
#endif
    float x = ss_front() - when, bell = 0.0;
    if (glow > 0.0) {
        float t = x / length(vec3(glow_width, 2.0 * slope));
        float wide = max(1.0 - t * t, 0.0);
        bell = wide * wide * (0.08 + 0.92 / (1.0 + 70.0 * t * t));
    }
    float left = rise(profile, x - 0.5 * edge_width, softness, slope);
    float reached = rise(profile, x + 0.5 * edge_width, softness, slope);
    return vec4(left, reached, bell, 0.0);
}

#ifdef BEND_REACH
// Near the front the effect's `bend` moves both pictures, and lightens or darkens them.
vec4 ss_bent(vec2 p, float switched) {
    vec3 bent = bend(p) * falloff(ss_front() - areaField(p), BEND_REACH) * underWay();
    vec4 color = mix(from(p + bent.xy), to(p + bent.xy), switched);
    color.rgb += bent.z * (bent.z > 0.0 ? color.a - color.rgb : color.rgb);
    return color;
}
#endif

// Some drivers give all of a 2 by 2 block one slope. The thin core of a glow would show that, and
// so it measures its own.
vec4 ss_smoothSample(vec2 p) {
    float when = areaField(p);
    vec2 slope = slopeOf(when);
#ifdef SS_STUDIO
    if (glow > 0.0) {
        vec2 inwards = 1.0 - 2.0 * mod(floor(gl_FragCoord.xy), 2.0);  // to the rest of its block
        vec2 across = ss_pixelStep(vec2(inwards.x, 0.0)), down = ss_pixelStep(vec2(0.0, inwards.y));
        slope = inwards * (vec2(areaField(p + across), areaField(p + down)) - when);
    }
#endif
    return areaPaint(p, when, slope);
}

vec4 ss_main(vec2 p) {
    if (tile_states) return ss_atRest(from().xy);
#ifdef OWN_PREPARE
    prepare(p);
#endif
    if (luma_map) return vec4(areaField(p));
#ifdef SMOOTH_FIELD
    vec4 shares = ss_smoothSample(p);
#else
    vec4 shares = antialias == EXACT ? areaAverage(p, softness, 3) : areaSample(p);
#endif
#ifdef SS_STUDIO
    shares.xy = clamp(shares.xy, ss_endFades().x, ss_endFades().y);
#endif
    float switched = edge_width > 0.0 ? 0.5 * (shares.x + shares.y) : shares.x;
#ifdef BEND_REACH
    vec4 color = BEND_REACH > 0.0 ? ss_bent(p, switched) : mix(from(), to(), switched);
#else
    vec4 color = mix(from(), to(), switched);
#endif
    if (edge_width > 0.0) {
        float band = max(shares.y - shares.x, 0.0);
        vec4 beneath = 0.5 * (from() + to());
        color += band * (over(edge_color, beneath) - beneath);
    }
    if (glow > 0.0) color = lit(color, glow_color.rgb * 3.0 * glow * shares.z * underWay());
    return color;
}
