// title = "Vignette"
// description = "Darker or lighter corners, which draw the eye to the middle."
// # A smoothstep of the distance from the centre says how far each pixel is shaded. It has no
// # slope where it starts, so no ring shows. Darkening scales the light, as a lens does, which
// # keeps the colours.
// kind = "filter"
// family = "looks"
// keywords = "corners darken edges spotlight lens falloff"
// uses = ["tone", "dither"]
// reach = {}
// opaque = []
// steady = true
// presets."Spotlight" = { amount = 0.9, size = 0.55, softness = 0.6, roundness = 1 }
// presets."White corners" = { amount = -0.75 }
//
// [params.amount]
// type = "float"
// default = 0.5
// min = -1
// max = 1
// animate = [0.2, 0.8, 0.2]
// help = "At 1 the corners go black, and at -1 white."
//
// [params.size]
// type = "float"
// default = 0.78
// min = 0
// max = 1.5
// help = "Where it is half way, from 0 at the centre to 1 at the corners."
//
// [params.softness]
// type = "float"
// default = 1
// min = 0.01
// max = 2
// help = "The width of the fade."
//
// [params.roundness]
// type = "float"
// default = 0
// min = 0
// max = 1
// help = "From the frame's own oval to a circle."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "The middle of the part that stays as it is."

vec4 apply(vec2 p) {
    vec2 axes = mix(frame, vec2(1.0), roundness);
    float away = length((p - center) / axes) / length(0.5 * frame / axes);
    float shade = amount * smoothstep(size - 0.5 * softness, size + 0.5 * softness, away);
    return tinted(source(), vec4(vec3(step(amount, 0.0)), 1.0) * abs(shade));
}
