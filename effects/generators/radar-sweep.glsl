// title = "Radar sweep"
// description = "A rotating line with a fading trail, and targets that light up as it passes."
// kind = "generator"
// family = "shapes"
// keywords = "scanner sonar loader"
// collection = "challenges"
// order = 4
// uses = ["noise"]
// reach = { radius = 1 }
// presets."Sonar" = { color = "#4db2ff", blips = 4, trail_length = 0.6 }
// presets."Red alert" = { color = "#ff4530", sweep_speed = 2, blips = 16 }
//
// # The share of a turn since the line passed a pixel fades its trail and its targets. All of
// # the light is added up first, and then shone on a dark screen.
//
// [params.sweep_speed]
// type = "float"
// default = 1
// min = 0
// max = 6
// accumulate = true
// help = "At 1 the line goes round in two seconds."
//
// [params.trail_length]
// type = "float"
// default = 0.3
// min = 0.02
// max = 1
// help = "The share of a turn over which the trail fades."
//
// [params.blips]
// type = "int"
// default = 8
// min = 0
// max = 20
// label = "Targets"
// help = "How many targets there are."
//
// [params.rings]
// type = "bool"
// default = true
// help = "Draw range rings and bearings."
//
// [params.seed]
// type = "int"
// default = 3
// min = 0
// max = 9999
// when = { blips = true }
// help = "Another number places the targets elsewhere."
//
// [params.radius]
// type = "float"
// default = 0.45
// min = 0.05
// max = 1
// unit = "height"
// handle = "radius"
// help = "The radius of the display."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the display stands."
//
// [params.color]
// type = "color"
// default = "#2bff88"
// label = "Colour"
// help = "The colour of the light."
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide bands with noise of under half a level."

float sweep() { return 0.5 * sweep_speed_total + 0.14; }  // in turns, clockwise from the top

// Each target has a sector to itself, so a pixel looks at two of them however many there are.
float target(vec2 q, float sector) {
    float count = max(float(blips), 1.0);
    vec2 dice = random2(ivec2(mod(sector + 0.5, count), 0), seed);
    float bearing = (sector + 0.2 + 0.6 * dice.x) / count, range = 0.28 + 0.58 * dice.y;
    float gap = distance(q, range * heading(TAU * bearing - 0.5 * PI));
    float age = fract(sweep() - bearing), reach = min(0.11, 4.0 * range / count);
    float echo = smoothstep(0.0, 0.015, age) * (1.0 - age) * (1.0 - age);
    float grown = min(age * 4.0, 1.0), halo = falloff(gap, reach);
    float ping = falloff(gap - 0.85 * reach * sqrt(grown), 0.012) * (1.0 - grown);
    return echo * (7.0 * falloff(max(gap - 0.008, 0.0), 0.018) + 0.3 * halo * halo + 0.7 * ping);
}

// Lines at every multiple of `spacing`.
float ruled(float x, float spacing, float width, vec2 slope) {
    return shaped(SQUARE, x - spacing * round(x / spacing), width, slope);
}

vec4 generate(vec2 p) {
    vec2 q = (p - center) / radius;
    float r = max(length(q), 1e-5), turn = angleOf(vec2(-q.y, q.x)) / TAU;
    // Slopes are worked out rather than measured, since the angle jumps where it wraps.
    vec2 slope = q / r * pixel / radius;
    float arc = TAU * r;

    vec2 beam = rotate(q, 0.5 * PI - TAU * sweep());
    vec2 beamSlope = heading(TAU * sweep()) * pixel / radius;
    float aside = length(vec2(min(beam.x, 0.0), beam.y)), age = fract(sweep() - turn);
    float trail = max(1.0 - age / trail_length, 0.0);
    trail *= trail * trail * smoothstep(0.0, 0.006, age * arc);
    float light = 0.006 + 0.02 * (1.0 - r * r) + 0.55 * trail + 0.3 * falloff(aside, 0.035);
    light += 5.0 * shaped(SQUARE, aside, 0.007, beamSlope) + 3.0 * falloff(r, 0.025);

    if (rings) {
        float lines = ruled(r, 0.25, 0.004, slope) + 0.45 * ruled(turn * arc, arc / 12.0, 0.003, slope);
        float ticks = ruled(turn * arc, arc / 72.0, 0.005, slope) * rise(STEP, r - 0.915, 0.0, slope);
        light += max(lines, 2.5 * ticks) * (0.1 + 0.7 * trail);
    }
    float sector = floor(turn * float(blips) - 0.5);
    light += min(float(blips), 1.0) * max(target(q, sector), target(q, sector + 1.0));
    light += 0.05 * falloff(r - 0.95, 0.08) + 0.9 * shaped(SQUARE, r - 0.95, 0.008, slope);
    vec4 screen = lit(vec4(0.0, 0.0, 0.0, 1.0), (color.rgb + 0.05 * color.a) * light);

    // A bevelled metal rim, lit from above.
    float across = (r - 0.978) / 0.022, facing = -q.y / r * clamp(across, -1.0, 1.0);
    vec3 metal = vec3(0.8, 0.95, 1.0) * (0.03 + 0.026 * facing + 0.12 * pow(max(facing, TINY), 4.0));
    vec4 whole = mix(screen, vec4(metal, 1.0), rise(STEP, r - 0.956, 0.0, slope));
    return whole * rise(STEP, 1.0 - r, 0.0, slope);
}
