// title = "Glowing edge"
// description = "A neon outline, with layers of glow that pulse."
// kind = "shape"
// family = "shapes"
// keywords = "neon sign light"
// collection = "challenges"
// order = 2
// uses = ["distance"]
// reach = { size = 1.3, radius = 2.4 }
// presets."Blue neon ring" = { shape = "circle", color = "#2f9bff" }
// presets."Amber neon star" = { shape = "star", color = "#ffa02f", pulse_rate = 0.5 }
//
// # Three falloffs of the distance to the outline add up to the glow, and a narrow pulse is the
// # tube. Strong light saturates towards white, so the tube looks hotter than its colour.
//
// [params.shape]
// type = "choice"
// choices = ["@outlines"]
// default = "heart"
// help = "The outline."
//
// [params.size]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// unit = "height"
// handle = "radius"
// help = "The size of the shape."
//
// [params.intensity]
// type = "float"
// default = 1
// min = 0
// max = 2
// help = "How bright the light is."
//
// [params.radius]
// type = "float"
// default = 0.1
// min = 0.01
// max = 0.3
// unit = "height"
// label = "Glow size"
// help = "How far the main glow reaches."
//
// [params.pulse_rate]
// type = "float"
// default = 1
// min = 0
// max = 4
// accumulate = true
// help = "Pulses in a second."
//
// [params.color]
// type = "color"
// default = "#ff3d8b"
// label = "Colour"
// help = "The colour of the light."
//
// [params.fill]
// default = "#00000000"

float field(vec2 p) { return outlineDistance(shape, p, size); }

#define OWN_FINISH
#define FINISH_REACH (2.4 * radius + softness)

vec4 finish(vec4 below, vec2 p, float d) {
    float beat = 0.5 + 0.5 * cos(TAU * pulse_rate_total);
    float reach = radius * mix(0.75, 1.0, beat);
    // Each layer is narrower and brighter than the last, which adds up to the long tail of a lamp.
    float haze = falloff(d, 2.4 * reach), halo = falloff(d, reach), bloom = falloff(d, 0.35 * reach);
    float light = 0.26 * haze * haze * haze + 0.55 * halo * halo + 1.2 * bloom * bloom;
    float tube = shaped(SMOOTH, d, length(vec2(0.17 * radius, softness)), slopeOf(d));
    vec3 tinted = color.rgb * light * mix(0.55, 1.0, beat);
    return lit(below, intensity * (tinted + (color.rgb + 0.6 * color.a) * 4.0 * tube * tube));
}
