// title = "Mesh gradient"
// description = "Colours that drift and melt into each other, with a fine grain."
// # Each colour has a point that wanders, and a weight that falls with the distance from it.
// # The weighted mean is taken in Oklab, so no grey or dark seam lies between two colours. Waves
// # bend the plane first, which turns round blobs into folds.
// kind = "generator"
// family = "backgrounds"
// keywords = "fluid wallpaper blobs colors abstract liquid hero"
// uses = ["loop", "noise", "dither"]
// passes.field = { draw = "blended", shrink = 4 }
// opaque = ["first_color", "second_color", "third_color", "fourth_color", "fifth_color", "sixth_color"]
// presets."Midnight" = { first_color = "#070a24", second_color = "#3a1fb8", third_color = "#0b1140", fourth_color = "#0a7fa8", fifth_color = "#141a66", sixth_color = "#b03aa8" }
// presets."Sorbet" = { first_color = "#ffd6e8", second_color = "#ffe9c2", third_color = "#c9e4ff", fourth_color = "#d9c8ff", fifth_color = "#fff6f0", sixth_color = "#c5f5e4" }
// presets."Lagoon" = { count = 4, first_color = "#053b6b", second_color = "#12b5c9", third_color = "#d4f7c5", fourth_color = "#1769e0" }
//
// [params.count]
// type = "int"
// default = 6
// min = 2
// max = 6
// label = "Colours"
// help = "How many of the colours are used."
//
// [params.first_color]
// type = "color"
// default = "#4b2cf0"
// label = "First colour"
// help = "The colour that starts at the top left."
//
// [params.second_color]
// type = "color"
// default = "#ff5c9d"
// label = "Second colour"
// help = "The colour that starts at the bottom right."
//
// [params.third_color]
// type = "color"
// default = "#ffb86b"
// label = "Third colour"
// help = "The colour that starts at the top right."
//
// [params.fourth_color]
// type = "color"
// default = "#35c4ff"
// label = "Fourth colour"
// help = "The colour that starts at the bottom left."
//
// [params.fifth_color]
// type = "color"
// default = "#9a5cff"
// label = "Fifth colour"
// help = "The colour that starts below the middle."
//
// [params.sixth_color]
// type = "color"
// default = "#ff7a59"
// label = "Sixth colour"
// help = "The colour that starts above the middle."
//
// [params.swirl]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "How far the colours fold round each other."
//
// [params.softness]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "From distinct patches to one haze."
//
// [params.grain]
// type = "float"
// default = 0.25
// min = 0
// max = 1
// optional = true
// help = "A fine, still texture."
//
// [params.speed]
// type = "float"
// default = 1
// min = 0
// max = 4
// help = "How fast it drifts. At any speed it loops over the layer's length."
//
// [params.seed]
// type = "int"
// default = 0
// min = 0
// max = 999
// help = "Picks another arrangement."

// Adds a colour, by its weight, to sums of Oklab's cone responses and of alpha.
void gather(int index, vec4 color, vec2 home, vec2 q, vec2 drift, inout vec4 sum, inout float total) {
    float own = 2.4 * float(index + 7 * seed);
    vec2 away = q - home - 0.16 * sin(rotate(drift, own) + own * vec2(1.0, 1.7));
    float weight = index < count ? pow(0.09 + dot(away, away), -5.0 * exp2(-2.0 * softness)) : 0.0;
    sum += weight * color.a * vec4(ss_intoSpace(OKLAB, straight(color)), 1.0);
    total += weight;
}

vec4 blended(vec2 p) {
    vec2 drift = orbit(time, 0.8 * speed), q = p / mix(frame, vec2(sqrt(frame.x * frame.y)), 0.5);
    q += 0.24 * swirl * sin(4.6 * q.yx + drift + float(seed) + vec2(0.6, 2.4));
    q += 0.13 * swirl * sin(8.3 * q.yx - drift.yx + vec2(4.0, 1.0));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    gather(0, first_color, vec2(-0.42, -0.36), q, drift, sum, total);
    gather(1, second_color, vec2(0.42, 0.36), q, drift, sum, total);
    gather(2, third_color, vec2(0.44, -0.38), q, drift, sum, total);
    gather(3, fourth_color, vec2(-0.44, 0.38), q, drift, sum, total);
    gather(4, fifth_color, vec2(-0.06, 0.2), q, drift, sum, total);
    gather(5, sixth_color, vec2(0.1, -0.24), q, drift, sum, total);
    vec3 roots = straight(sum);
    return vec4(clamp(inverse(ss_cones) * (roots * roots * roots), 0.0, 1.0), 1.0) * sum.a / total;
}

vec4 generate(vec2 p) {
    vec4 color = field(p);
    if (grain == 0.0) return color;
    float speck = max(1.0 / 1080.0, pixel);
    vec2 chance = random2(ivec2(floor(p / speck + 0.25)), seed);
    float gain = 1.0 + 0.4 * grain * (chance.x - chance.y) / (1080.0 * speck);
    return vec4(min(color.rgb * gain, color.a), color.a);
}
