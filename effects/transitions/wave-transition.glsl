// title = "Wave"
// description = "A travelling sine wave sweeps across."
// kind = "wipe"
// family = "wipes"
// keywords = "wavy sine"
// collection = "challenges"
// order = 1
//
// [params.amplitude]
// type = "float"
// default = 0.07
// min = 0
// max = 0.3
// unit = "height"
// help = "The height of the waves."
//
// [params.frequency]
// type = "float"
// default = 2
// min = 0.25
// max = 12
// help = "How many waves fit in the frame's height."
//
// [params.speed]
// type = "float"
// default = 0.8
// min = -4
// max = 4
// accumulate = true
// help = "How many waves pass in a second."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.softness]
// default = 0.03
//
// [params.glow]
// default = 0.35
//
// [params.glow_color]
// default = "#9fe3ff"
//
// [params.glow_width]
// default = 0.05

float wipe(vec2 p) {
    vec2 q = rotate(p, -angle);
    // The waves calm down at both sides, so that the front leaves on time in any phase.
    float x = along(p, angle), swell = smoothstep(0.0, 0.3, min(x, 1.0 - x));
    float height = min(amplitude / spanOf(angle), 0.25) * swell;
    return x + height * sin(TAU * (frequency * q.y - speed_total));
}
