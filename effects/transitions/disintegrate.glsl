// title = "Disintegrate"
// description = "The picture crumbles, and blows away as dust."
// # The picture's grains are dealt at random into a few sheets. Each sheet lets go at its own
// # time and drifts its own way, so a pixel need only ask each sheet whether a grain is passing.
// kind = "transition"
// family = "elements"
// keywords = "dust particles snap sand dissolve ash"
// order = 6
// duration = 1.6
// easing = "linear"
// uses = ["noise"]
// opaque = []
// presets."Fine dust" = { grain_size = 0.003, drift = 1 }
// presets."Confetti" = { grain_size = 0.02 }
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction in which it crumbles, clockwise from rightwards."
//
// [params.grain_size]
// type = "float"
// default = 0.006
// min = 0.002
// max = 0.04
// unit = "height"
// help = "The size of a grain."
//
// [params.drift]
// type = "float"
// default = 0.6
// min = 0
// max = 1.5
// help = "How far the grains fly."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// help = "Another number gives another pattern."

const int SHEETS = 5;
const float LIFE = 0.4, STAGGER = 0.2;  // as shares of the way across

vec4 transition(vec2 p) {
    vec2 way = heading(angle), aside = vec2(way.y, -way.x);
    float gust = sin(7.0 * dot(p, aside) + 2.0 * sin(4.0 * dot(p, way)) + float(seed));
    float gathering = progress * (0.7 + 0.3 * progress);
    float passed = mix(-0.03, 1.03 + LIFE + STAGGER, gathering) - along(p, angle) + 0.03 * gust;
    vec2 home = p;
    float covered = 0.0;
    for (int sheet = 0; sheet < SHEETS; sheet++) {
        float order = float(sheet) / float(SHEETS - 1);
        float age = clamp((passed - STAGGER * order) / LIFE, 0.0, 1.0);
        vec2 wind = aside * (fract(2.7 * order + 0.3) - 0.1 + 0.25 * gust) - way * (0.15 + 0.3 * order);
        vec2 q = p - 0.5 * drift * wind * age * age, cell = floor(q / grain_size);
        vec2 dice = random2(ivec2(cell), seed);
        // A grain starts as its whole cell, and wears down to nothing.
        float radius = grain_size * 0.72 * (1.0 - smoothstep(0.0, 0.5 + 0.5 * dice.y, age * age));
        float gap = distance(q, (cell + 0.5) * grain_size);
        float grain = age > 0.0 ? clamp((radius - gap) / pixel + 0.5, 0.0, min(2.0 * radius / pixel, 1.0)) : 1.0;
        bool isHere = int(dice.x * float(SHEETS)) == sheet && q == clamp(q, -0.5 * frame, 0.5 * frame);
        if (isHere && grain > covered) {
            covered = grain;
            home = q;
        }
    }
    return mix(to(), from(home), covered);
}
