// description = "Smears a picture along a path, as a camera's shutter does."
// passes.unstreaked = { draw = "sharp" }
// passes.streakedFinely = { draw = "streakFinely", shrink = 2 }
// passes.streakedHalf = { draw = "streakHalf", shrink = 2 }

// Whoever uses this defines the next two, and calls `streaked`.
vec4 sharp(vec2 p);
vec2 trail(vec2 p, float t);  // the path through p, for t from -0.5 to 0.5

#ifdef SS_STUDIO
// Each pass fills the gaps between the taps of the next, so that 19 taps do the work of 192.
float ss_trailPixels(vec2 p) { return 4.0 * distance(trail(p, -0.125), trail(p, 0.125)) / pixel; }

vec4 streakFinely(vec2 p) {
    float taps = clamp(ceil(ss_trailPixels(p) / 48.0), 1.0, 8.0);
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < taps; i++) sum += unstreaked(trail(p, (i / taps - 0.5) / 16.0));
    return sum / taps;
}

vec4 streakHalf(vec2 p) {
    vec4 sum = vec4(0.0);
    for (float i = -3.5; i < 4.0; i++) sum += streakedFinely(trail(p, i / 16.0));
    return sum / 8.0;
}

// A short streak keeps its detail by reading the sharp picture. Loops, unlike branches, let a
// software renderer skip the half that is not wanted.
vec4 streaked(vec2 p) {
    float share = smoothstep(5.0, 9.0, ss_trailPixels(p));
    vec4 sum = vec4(0.0);
    for (float t = share < 1.0 ? -0.375 : 1.0; t < 0.5; t += 0.25) {
        sum += unstreaked(trail(p, t)) * (0.5 - abs(t)) * (1.0 - share);
    }
    for (float t = share > 0.0 ? -0.25 : 1.0; t < 0.5; t += 0.25) {
        sum += streakedHalf(trail(p, t)) * (0.5 - abs(t)) * share;
    }
    return sum;
}
#else
// The middle half of the path counts most, which softens the streak's ends.
vec4 streaked(vec2 p) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 24; i++) {
        float t = (float(i) - 11.5) / 24.0;
        vec2 q = trail(p, t);
#ifdef HAS_to
        q = clamp(q, 0.5 * (pixel - frame), 0.5 * (frame - pixel));
#endif
        sum += sharp(q) * (abs(t) < 0.25 ? 3.0 : 1.0);
    }
    return sum / 48.0;
}
#endif
