// description = "Borders, shadow and glow round any signed distance."
// reach = { border_width = 0.5, border_offset = 1, border2_width = 0.5, border2_offset = 1, shadow_distance = 1, shadow_blur = 3.5, glow_radius = 1 }
//
// [params.border_width]
// type = "float"
// default = 0
// min = 0
// max = 0.2
// unit = "height"
// optional = true
// group = "Border"
// label = "Width"
// help = "The width of the border. 0 leaves it out."
//
// [params.border_offset]
// type = "float"
// default = 0
// min = -0.2
// max = 0.2
// unit = "height"
// group = "Border"
// label = "Offset"
// when = { border_width = true }
// help = "Where its middle lies: below 0 inside the outline, above 0 outside."
//
// [params.border_color]
// type = "color"
// default = "#ffb347"
// group = "Border"
// label = "Colour"
// when = { border_width = true }
// help = "The colour of the border."
//
// [params.border2_width]
// type = "float"
// default = 0
// min = 0
// max = 0.2
// unit = "height"
// optional = true
// group = "Second border"
// label = "Width"
// help = "The width of the border. 0 leaves it out."
//
// [params.border2_offset]
// type = "float"
// default = 0
// min = -0.2
// max = 0.2
// unit = "height"
// group = "Second border"
// label = "Offset"
// when = { border2_width = true }
// help = "Where its middle lies: below 0 inside the outline, above 0 outside."
//
// [params.border2_color]
// type = "color"
// default = "#ffffff"
// group = "Second border"
// label = "Colour"
// when = { border2_width = true }
// help = "The colour of the border."
//
// [params.shadow]
// type = "float"
// default = 0
// min = 0
// max = 1
// optional = true
// group = "Shadow"
// label = "Amount"
// help = "The strength of a softer, offset copy behind. 0 leaves it out."
//
// [params.shadow_color]
// type = "color"
// default = "#000000"
// group = "Shadow"
// label = "Colour"
// when = { shadow = true }
// help = "Dark for a shadow, light for a highlight."
//
// [params.shadow_distance]
// type = "float"
// default = 0.025
// min = 0
// max = 0.3
// unit = "height"
// group = "Shadow"
// label = "Distance"
// when = { shadow = true }
// help = "How far the copy is moved."
//
// [params.shadow_angle]
// type = "angle"
// default = 60
// group = "Shadow"
// label = "Angle"
// when = { shadow = true }
// help = "The direction in which it falls."
//
// [params.shadow_blur]
// type = "float"
// default = 0.015
// min = 0
// max = 0.1
// unit = "height"
// group = "Shadow"
// label = "Blur"
// when = { shadow = true }
// help = "How soft it is, as the deviation of a Gaussian blur."
//
// [params.glow]
// type = "float"
// default = 0
// min = 0
// max = 2
// optional = true
// group = "Glow"
// label = "Amount"
// help = "The strength of light round the outline. 0 leaves it out."
//
// [params.glow_color]
// type = "color"
// default = "#4db2ff"
// group = "Glow"
// label = "Colour"
// when = { glow = true }
// help = "The colour of the light."
//
// [params.glow_radius]
// type = "float"
// default = 0.12
// min = 0.005
// max = 0.4
// unit = "height"
// group = "Glow"
// label = "Radius"
// when = { glow = true }
// help = "How far the light reaches."

// The distances from the outline between which each border lies.
vec2 ss_border() { return border_offset + vec2(-0.5, 0.5) * border_width; }
vec2 ss_border2() { return border2_offset + vec2(-0.5, 0.5) * border2_width; }

// How far d is from the nearest edge of the fill or of a border.
float styleGap(float d) {
    vec2 gaps = vec2(abs(d));
    if (border_width > 0.0) gaps = min(gaps, abs(d - ss_border()));
    if (border2_width > 0.0) gaps = min(gaps, abs(d - ss_border2()));
    return min(gaps.x, gaps.y);
}

// How far the borders stand out from the outline. One counts less as it floats away from it.
float ss_outset(float outset, vec2 limits) {
    return mix(outset, max(outset, limits.y), falloff(max(limits.x - outset, 0.0), 0.03));
}

// How far the outermost border stands out from the outline.
float styleOutset() {
    float outset = border_width > 0.0 ? ss_outset(0.0, ss_border()) : 0.0;
    return border2_width > 0.0 ? ss_outset(outset, ss_border2()) : outset;
}

// The shares of the pixel that lie within the inner and the outer edge of a border.
vec2 ss_shares(vec2 limits, int kind, float d, float width, vec2 slope) {
    return vec2(rise(kind, limits.x - d, width, slope), rise(kind, limits.y - d, width, slope));
}

vec2 ss_overlap(vec2 a, vec2 b) { return vec2(max(a.x, b.x), min(a.y, b.y)); }
float ss_area(vec2 shares) { return max(shares.y - shares.x, 0.0); }

// Those of the first border, and then those of the second.
vec4 ss_borderShares(int kind, float d, float width, vec2 slope) {
    vec2 a = vec2(0.0), b = vec2(0.0);
    if (border_width > 0.0) a = ss_shares(ss_border(), kind, d, width, slope);
    if (border2_width > 0.0) b = ss_shares(ss_border2(), kind, d, width, slope);
    return vec4(a, b);
}

// All edges are contours of one field, so their overlaps are known exactly and nothing shows
// through where two of them meet.
vec4 ss_underBorders(vec4 fill, float filled, vec4 shares) {
    vec2 f = vec2(0.0, filled), a = shares.xy, b = shares.zw;
    float first = border_width > 0.0 ? border_color.a : 0.0;
    float second = border2_width > 0.0 ? border2_color.a : 0.0;
    vec2 both = ss_overlap(a, b);
    float bare = filled - first * ss_area(ss_overlap(f, a)) - second * ss_area(ss_overlap(f, b))
        + first * second * ss_area(ss_overlap(f, both));
    vec4 color = fill * bare;
    if (border_width > 0.0) color += border_color * (ss_area(a) - second * ss_area(both));
    if (border2_width > 0.0) color += border2_color * ss_area(b);
    return color;
}

// The borders over a fill that covers `filled` of the pixel.
vec4 bordered(vec4 fill, float filled, int kind, float d, float width, vec2 slope) {
    return ss_underBorders(fill, filled, ss_borderShares(kind, d, width, slope));
}

// How far from a straight edge its blur, of this deviation, has this alpha.
float ss_blurredDistance(float alpha, float deviation) {
    return 1.25 * deviation * (sqrt(-2.0 * log(clamp(alpha, 1e-6, 0.999))) - 1.177);
}

// How far the shadow is moved.
vec2 shadowShift() { return shadow_distance * heading(shadow_angle); }

// What lies behind: a shadow that covers `shaded` of the pixel, and the glow at distance d.
vec4 behind(float shaded, float d) {
    vec4 color = shadow > 0.0 ? shadow_color * shadow * shaded : vec4(0.0);
    if (glow <= 0.0) return color;
    float near = max(1.0 - max(d - styleOutset(), 0.0) / glow_radius, 0.0);
    return lit(color, glow_color.rgb * glow * 1.5 * near * near * near * near);
}
