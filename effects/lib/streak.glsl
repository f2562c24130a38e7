// description = "Smears a picture along a path, as a camera's shutter does."
// passes.streakedOnce = { draw = "streakOnce", shrink = 2 }
// passes.streakedTwice = { draw = "streakTwice", shrink = 2 }
// passes.streakedThrice = { draw = "streakThrice", shrink = 2 }

vec4 sharp(vec2 p);  // You define this: the picture before it is smeared.
vec2 trail(vec2 p, float t);  // You define this: the path through p, for t from -0.5 to 0.5.

#ifdef SS_STUDIO
float ss_trailPixels(vec2 p) { return 4.0 * distance(trail(p, -0.125), trail(p, 0.125)) / pixel; }

// The cube root of the taps that it takes to have one every three pixels, rounded up. It has
// no `clamp`: given a bound, llvmpipe unrolls the loops and pays for every turn.
float ss_trailTaps(vec2 p) {
    vec3 wanted = vec3(ss_trailPixels(p) * pixel / (2.25 * length(ss_pixelStep(vec2(1.0, 0.0)))));
    vec3 passed = step(vec3(1.0, 8.0, 27.0), wanted) + step(vec3(64.0, 125.0, 216.0), wanted);
    return 1.0 + passed.x + passed.y + passed.z;
}

// The first of three passes. Each fills the gaps between the taps of the one before, so 21 taps do
// the work of 343.
vec4 streakOnce(vec2 p) {
    float taps = ss_trailTaps(p);
    vec4 sum = vec4(0.0);
    float i = 0.5;
    do sum += sharp(trail(p, i / taps - 0.5));
    while (++i < taps);
    return sum / taps;
}

// The second pass.
vec4 streakTwice(vec2 p) {
    float taps = ss_trailTaps(p);
    vec4 sum = vec4(0.0);
    float i = 0.5;
    do sum += streakedOnce(trail(p, (i / taps - 0.5) / taps));
    while (++i < taps);
    return sum / taps;
}

// The third pass.
vec4 streakThrice(vec2 p) {
    float taps = ss_trailTaps(p);
    vec4 sum = vec4(0.0);
    float i = 0.5;
    do sum += streakedTwice(trail(p, (i / taps - 0.5) / (taps * taps)));
    while (++i < taps);
    return sum / taps;
}

// A short streak keeps its detail by reading the sharp picture.
vec4 streakedBriefly(vec2 p, float mostTaps) {
    float wanted = ss_trailPixels(p) / 1.6, taps = 1.0 + floor(mostTaps * wanted / (wanted + mostTaps));
    vec4 sum = vec4(0.0);
    float i = 0.5;
    do sum += sharp(trail(p, i / taps - 0.5));
    while (++i < taps);
    return sum / taps;
}

// Your `sharp` picture, smeared along your `trail`.
vec4 streaked(vec2 p) {
    float share = smoothstep(4.0, 7.0, ss_trailPixels(p));
    return mix(streakedBriefly(p, share < 1.0 ? 3.0 : 1.0), streakedThrice(p), share);
}
#else
vec4 streaked(vec2 p) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 32; i++) sum += sharp(trail(p, (float(i) - 15.5) / 32.0));
    return sum / 32.0;
}
#endif
