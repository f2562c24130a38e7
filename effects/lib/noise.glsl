// description = "Seeded noise. It uses integers, so every GPU gives the same pattern."

#ifndef SS_OLD
// Two numbers from 0 to 1 for a cell of a grid.
vec2 random2(ivec2 cell, int seed) {
    uint h = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + uint(seed) * 0xC2B2AE3Du;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du + 0x61C88647u;
    h = (h ^ (h >> 13)) * 0x297A2D39u;
    return vec2(ivec2(h >> 16, (h ^ (h >> 15)) & 0xFFFFu)) / 65536.0;
}
#endif

// Gradient noise on a grid of triangles, about -1 to 1.
float gradientNoise(vec2 p, int seed) {
    const float SKEW = 0.3660254, UNSKEW = 0.2113249;
    vec2 base = floor(p + (p.x + p.y) * SKEW), a = p - base + (base.x + base.y) * UNSKEW;
    vec2 turn = a.x > a.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    vec2 b = a - turn + UNSKEW, c = a - 1.0 + 2.0 * UNSKEW;
    vec3 weight = max(0.5 - vec3(dot(a, a), dot(b, b), dot(c, c)), 0.0);
    vec3 slopes = vec3(dot(a, random2(ivec2(base), seed) - 0.5),
                       dot(b, random2(ivec2(base + turn), seed) - 0.5),
                       dot(c, random2(ivec2(base + 1.0), seed) - 0.5));
    weight *= weight;
    return 140.0 * dot(weight * weight, slopes);
}

// Cloud-like noise, spread about evenly from 0 to 1. `roughness` weighs the finer layers.
float clouds(vec2 p, float roughness, int seed) {
    float sum = 0.0, power = 0.0, weight = 1.0;
    for (int layer = 0; layer < 3; layer++) {
        sum += weight * gradientNoise(p, seed * 3 + layer);
        power += weight * weight;
        weight *= 0.7 * roughness;
        p = mat2(2.1, 1.4, -1.4, 2.1) * p + 7.3;
    }
    return 1.0 / (1.0 + exp(-4.6 * sum * inversesqrt(power)));
}
