// title = "Glitch"
// description = "The signal tears into bands and blocks, and its colours part."
// # Time moves in ticks. At each, seeded dice shove bands sideways, shift blocks, and choose
// # which picture each block shows. Red and blue are read a little to either side of green.
// kind = "transition"
// family = "elements"
// keywords = "digital vhs corrupt rgb split error tech"
// order = 2
// duration = 0.5
// easing = "linear"
// uses = ["noise", "mirror", "overlap"]
// opaque = []
// presets."Heavy glitch" = { amount = 1, split = 0.025 }
// presets."Light glitch" = { amount = 0.25, split = 0.006 }
//
// [params.amount]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// help = "How far it is torn."
//
// [params.split]
// type = "float"
// default = 0.012
// min = 0
// max = 0.05
// unit = "height"
// label = "Colour split"
// help = "How far the colours part."
//
// [params.ticks]
// type = "int"
// default = 14
// min = 3
// max = 60
// help = "How many times the pattern changes."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// help = "Another number gives another pattern."
//
// [params.overlap]
// default = [0.3, 0.7]

vec4 signal(vec2 q, float share) { return mix(from(mirrored(q)), to(mirrored(q)), share); }

vec4 transition(vec2 p) {
    float tick = floor(progress * float(ticks) + 0.5);
    float strength = smoothstep(0.0, 0.45, min(progress, 1.0 - progress));
    int roll = seed * 64 + int(tick);
    // Bands are of uneven height, since their edges are pushed along a wave.
    float row = floor(9.0 * p.y + 0.9 * sin(17.0 * p.y + 5.0 * tick) + 0.5);
    vec2 band = random2(ivec2(row, -1), roll);
    vec2 block = random2(ivec2(floor(p * vec2(2.0 + 6.0 * band.y, 27.0) + vec2(band.x, 0.5))), roll);
    float torn = step(band.y, 0.6 * strength), broken = step(block.y, 0.22 * strength);
    vec2 shift = vec2(0.35 * torn * (band.x - 0.5), 0.0) + broken * (block.x - 0.5) * vec2(0.4, 0.12);
    vec2 q = p + amount * strength * shift;
    float share = step(0.3 + 0.4 * mix(band.x, block.x, broken), progress);
    vec2 apart = vec2(split * strength * (0.4 + torn + broken) * (1.0 - 2.0 * mod(tick, 2.0)), 0.0);
    vec4 red = signal(q + apart, share), green = signal(q, share), blue = signal(q - apart, share);
    return vec4(red.r, green.g, blue.b, max(green.a, max(red.a, blue.a)));
}
