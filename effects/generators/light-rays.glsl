// title = "Light rays"
// description = "Shafts of light that fan out from a point."
// # The brightness of a shaft depends only on its angle about the source, so it runs straight.
// # Broad and fine waves of that angle slide past each other, and a smoothstep cuts them into
// # beams. The light thins with distance, and a halo hides the point where the beams meet.
// kind = "generator"
// family = "backgrounds"
// keywords = "god rays sunbeams shafts volumetric sunburst spotlight underwater"
// uses = ["loop", "dither"]
// passes.beams = { draw = "shafts", shrink = 2 }
// opaque = ["background"]
// presets."Underwater" = { color = "#8fe6ff", background = "#03203d", center = [0.5, -0.35], reach = 1.3 }
// presets."Sunburst" = { color = "#ffc45c", background = "#5a1408", center = [0.5, 0.5], reach = 0.7, spread = 1 }
// presets."Sunbeam overlay" = { background = "#00000000", center = [0.1, -0.15], angle = 55 }
//
// [params.center]
// type = "point"
// default = [0.3, -0.1]
// label = "Centre"
// help = "Where the light comes from."
//
// [params.color]
// type = "color"
// default = "#ffd49a"
// label = "Colour"
// help = "The colour of the light."
//
// [params.background]
// type = "color"
// default = "#0d0a12"
// help = "What lies behind the rays."
//
// [params.intensity]
// type = "float"
// default = 1
// min = 0
// max = 3
// help = "How bright they are."
//
// [params.reach]
// type = "float"
// default = 1
// min = 0.1
// max = 3
// unit = "height"
// label = "Length"
// help = "How far they carry."
//
// [params.angle]
// type = "angle"
// default = 68
// help = "The way that they point, clockwise from rightwards."
//
// [params.spread]
// type = "float"
// default = 0.4
// min = 0.05
// max = 1
// help = "From a narrow cone to all the way round."
//
// [params.density]
// type = "int"
// default = 2
// min = 1
// max = 8
// help = "How closely the shafts stand."
//
// [params.softness]
// type = "float"
// default = 0.75
// min = 0.05
// max = 1
// help = "From crisp beams to haze."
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
// help = "Picks other shafts."

vec4 shafts(vec2 p) {
    vec2 q = rotate(p - center, -angle), drift = orbit(time, 0.9 * speed) + 2.3 * float(seed);
    float turn = angleOf(q), away = length(q) / reach;
    // Whole multiples of the angle meet without a seam.
    float broad = waves(float(density) * turn, drift);
    float fine = waves(float(3 * density + 1) * turn + 1.0, -1.6 * drift);
    float beam = smoothstep(-1.4 * softness, 1.4 * softness, broad + 0.45 * fine - 0.15);
    beam = mix(0.4, beam * beam, smoothstep(0.0, 0.25, away));
    float cone = mix(falloff(turn, spread * PI), 1.0, smoothstep(0.6, 1.0, spread));
    float light = 4.0 * cone * (0.1 + beam) * exp(-3.4 * away) + 6.0 * exp(-10.0 * away);
    return lit(background, intensity * light * color.rgb);
}

vec4 generate(vec2 p) { return beams(p); }
