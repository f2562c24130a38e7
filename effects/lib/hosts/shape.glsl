// description = "Paints `float field(vec2 p)`, a signed distance."
// uses = ["edge", "style", "area"]
// plot = { function = "profile", width = "softness" }
// reach = { softness = 1 }
// opaque = ["background"]
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the shape stands."
//
// [params.rotation]
// type = "angle"
// default = 0
// help = "How far the shape is turned, clockwise."
//
// [params.fill]
// type = "color"
// default = "#ffffff"
// help = "The colour inside the shape."
//
// [params.background]
// type = "color"
// default = "#00000000"
// help = "The colour behind the shape."
//
// [params.softness]
// type = "float"
// default = 0
// min = 0
// max = 0.5
// unit = "height"
// optional = true
// group = "Edge"
// help = "The width of the edge, beyond its anti-aliasing."
//
// [params.profile]
// when = { softness = true }
//
// [params.view]
// type = "choice"
// choices = ["shape", "field"]
// default = "shape"
// help = "Show the shape, or the distance field that it is made from."
//
// [params.tile_clearance]
// type = "bool"
// default = false
// fixed = true
// help = "Take each pixel for a tile, and draw whether anything may be painted in it."

vec2 ss_local(vec2 p) { return rotate(p - center, -rotation); }

float areaField(vec2 p) { return field(ss_local(p)); }
float areaGap(float d) { return styleGap(d) - 0.5 * softness; }

vec4 areaPaint(vec2 p, float d, vec2 slope) {
#ifdef OWN_FILL
    vec4 color = fillAt(ss_local(p), d);
#else
    vec4 color = fill;
#endif
    return bordered(color, rise(profile, -d, softness, slope), profile, d, softness, slope);
}

// Blue inside and orange outside, with a contour every twentieth of the height.
vec4 ss_fieldView(float d) {
    vec3 tint = mix(vec3(0.85, 0.33, 0.07), vec3(0.1, 0.36, 0.9), inside(d));
    float contours = shaped(SQUARE, mod(d + 0.025, 0.05) - 0.025, 0.003, slopeOf(d));
    vec3 color = tint * (1.0 - 0.9 * exp(-5.0 * abs(d))) * (1.0 - 0.5 * contours);
    return vec4(mix(color, vec3(1.0), stroke(d, 0.005)), 1.0);
}

// A smoothstep of this width has the variance of the Gaussian.
float ss_shadowWidth() { return length(vec2(shadow_blur * sqrt(20.0), softness)); }

// Nothing is painted nearer than this, provided that the field is a true distance.
float ss_clearance(vec2 p) {
    float reach = max(border_width > 0.0 ? ss_border().y : 0.0, 0.0);
    reach = max(reach, border2_width > 0.0 ? ss_border2().y : 0.0) + 0.5 * softness;
    if (glow > 0.0) reach = max(reach, styleOutset() + glow_radius);
#ifdef FINISH_REACH
    reach = max(reach, FINISH_REACH);
#endif
    float beyond = areaField(p - shadowShift()) - styleOutset() - 0.5 * ss_shadowWidth();
    float clear = min(areaField(p) - reach, shadow > 0.0 ? beyond : 1e3);
    return view == FIELD || background.a > 0.0 ? 0.0 : clear;
}

#ifndef OWN_SPLITS
#define OWN_SPLITS 5  // how often a pixel at a corner may be split in four
#endif

vec4 ss_main(vec2 p) {
    if (tile_clearance) {  // to the tile's corners, and on as far as anti-aliasing reaches
        float corner = max(length(ss_pixelStep(vec2(0.65))), length(ss_pixelStep(vec2(0.65, -0.65))));
        return vec4(ss_clearance(p) < corner);
    }
#if defined(HAS_costly_field) && defined(SS_STUDIO)
    vec4 painted = antialias == EXACT ? areaAverage(p, softness, 3) : areaSample(p);
    float d = antialias == EXACT ? ss_atMiddle : areaField(p);
#else
    vec4 painted = antialias == EXACT ? areaAverage(p, softness, OWN_SPLITS) : areaSample(p);
    float d = areaField(p);
#endif
    ss_watch(vec4(d));
    if (view == FIELD) return ss_fieldView(d);
    float beyond = areaField(p - shadowShift()) - styleOutset();
    vec4 backdrop = behind(rise(SMOOTHSTEP, -beyond, ss_shadowWidth(), slopeOf(beyond)), d);
    vec4 color = over(over(painted, backdrop), background);
#ifdef OWN_FINISH
    color = finish(color, ss_local(p), d);
#endif
    return color;
}
