// title = "Dots"
// description = "A screen of dots swells until they join."
// kind = "wipe"
// family = "wipes"
// keywords = "halftone circles polka"
// collection = "wipes"
// order = 6
// duration = 1.0
// easing = "ease-in-out-sine"
// presets."Fine dots" = { count = 28, stagger = 0.75 }
// presets."Rising bubbles" = { count = 5, angle = 270, stagger = 0.6 }
//
// # The distance from the middle of each cell of a grid grows a dot in it. Mixing in the way
// # across the frame makes the far dots start later.
//
// [params.count]
// type = "int"
// default = 9
// min = 2
// max = 60
// label = "Dots"
// help = "How many dots fit in the frame's shorter side."
//
// [params.angle]
// type = "angle"
// default = 20
// help = "The direction of travel, clockwise from rightwards."
//
// [params.stagger]
// type = "float"
// default = 0.55
// min = 0
// max = 0.9
// help = "How much later the far side starts."
//
// [params.softness]
// default = 0

float wipe(vec2 p) {
    vec2 cell = fract(p * float(count) / min(frame.x, 1.0)) - 0.5;
    // Sums gather in the middle, and this spreads them back over the whole time.
    float when = mix(length(cell) * sqrt(2.0), along(p, angle), stagger);
    return mix(when, ease(SMOOTHSTEP, when), 0.9);
}
