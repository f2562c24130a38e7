// title = "Wave"
// description = "A travelling sine wave sweeps across."
// kind = "wipe"
// family = "wipes"
// keywords = "wavy sine"
// collection = "challenges"
// order = 1
// duration = 1.2
// easing = "ease-in-out-sine"
// presets."Rising tide" = { angle = 270, amplitude = 0.04, frequency = 1.2, softness = 0, glow = 0 }
// presets."Gentle wave" = { frequency = 0.7, amplitude = 0.12, softness = 0.3, glow = 0 }
//
// # A sine along the front is added to a straight sweep. Its phase is the running total of the
// # speed, so a keyed speed never makes it jump.
//
// [params.amplitude]
// type = "float"
// default = 0.07
// min = 0
// max = 0.3
// unit = "height"
// label = "Wave height"
// help = "The height of the waves."
//
// [params.frequency]
// type = "float"
// default = 2
// min = 0.25
// max = 12
// label = "Waves"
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
