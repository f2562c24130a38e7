// title = "Blinds"
// description = "Slats open one after another."
// kind = "wipe"
// family = "wipes"
// keywords = "venetian slats shutter"
// collection = "wipes"
// order = 3
// duration = 0.9
// easing = "ease-in-out-sine"
// presets."Falling blinds" = { angle = 90, count = 8 }
// presets."Fine slats" = { count = 32, angle = 25, stagger = 0.7 }
//
// # The fraction of the way across each slat is when a pixel switches. Mixing in the way across
// # the whole frame makes the far slats start later.
//
// [params.count]
// type = "int"
// default = 10
// min = 1
// max = 60
// label = "Slats"
// help = "How many slats there are."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.stagger]
// type = "float"
// default = 0.4
// min = 0
// max = 0.9
// help = "How much later the far side starts."
//
// [params.softness]
// default = 0

#define JUMPING_FIELD
float wipe(vec2 p) {
    float x = along(p, angle);
    return mix(fract(x * float(count)), x, stagger);
}
