float ss_styleReach() {
    vec2 ends = max(abs(ss_border()), abs(ss_border2()));
    return max(max(ends.x, ends.y), glow > 0.0 ? styleOutset() + glow_radius : 0.0) + 2.0 * pixel;
}

bool ss_covered(vec2 p) { return all(lessThanEqual(abs(p), 0.5 * frame)) && {{read}}(p).a >= 0.5; }

// The signed distance to where alpha is one half, in one pass. A spiral finds a point across the
// outline, and ever finer turns to each side then walk it to the nearest.
vec4 {{name}}(vec2 p) {
    bool within = ss_covered(p);
    float reach = {{reach}}, best = reach, radius = 0.5 * pixel, stride = (reach - radius) / 400.0;
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 spoke = vec2(1.0, 0.0);
    for (int i = 0; i < 400; i++) {
        radius += stride;
        spoke = GOLDEN_TURN * spoke;
        if (ss_covered(p + radius * spoke) != within) {
            best = radius;
            break;
        }
    }
    float bearing = angleOf(spoke), turn = 0.7;
    for (int i = 0; i < 24; i++) {
        if (best >= reach) break;
        vec2 ray = heading(bearing + (i == 0 ? 0.0 : turn));
        if (ss_covered(p + best * ray) != within) {
            float clear = 0.0;
            for (int j = 0; j < 8; j++) {
                float middle = 0.5 * (clear + best);
                if (ss_covered(p + middle * ray) != within) best = middle;
                else clear = middle;
            }
            bearing = angleOf(ray);
        } else {
            turn *= -0.82;
        }
    }
    return vec4(within ? -best : best);
}
