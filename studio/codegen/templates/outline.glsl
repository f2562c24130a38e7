float ss_styleReach() {
    vec2 ends = max(abs(ss_border()), abs(ss_border2()));
    return max(max(ends.x, ends.y), glow > 0.0 ? styleOutset() + glow_radius : 0.0) + 2.0 * pixel;
}

bool ss_covered(vec2 p) { return ss_pastSource(p) <= 0.0 && ss_readSource(p).a >= 0.5; }

// The signed distance to where alpha is one half, in one pass. A spiral finds a point across the
// outline, and ever finer turns to each side then walk it to the nearest.
vec4 outline(vec2 p) {
    bool within = ss_covered(p);
    float reach = {{reach}}, best = reach, bearing = 0.0;
    for (int i = 1; i <= 600; i++) {
        float radius = 0.5 * pixel + (reach - 0.5 * pixel) * float(i) / 600.0;
        bearing = mod(bearing + 2.3999632, TAU);
        if (ss_covered(p + radius * heading(bearing)) != within) {
            best = radius;
            break;
        }
    }
    float turn = 0.7;
    for (int i = 0; i < 24; i++) {
        if (best >= reach) break;
        vec2 ray = heading(bearing + (i == 0 ? 0.0 : turn));
        if (ss_covered(p + best * ray) != within) {
            float clear = 0.0;
            for (int j = 0; j < 10; j++) {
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

vec4 outline() { return outline(ss_p); }
vec4 outline(vec2 p, vec2 dx, vec2 dy) { return outline(p); }
