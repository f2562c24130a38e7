// description = "Smears a picture along a path, as a camera's shutter does."
// passes.streakedOnce = { draw = "streakOnce", shrink = 2, precise = true }
// passes.streakedTwice = { draw = "streakTwice", shrink = 2, precise = true }
// passes.streakedThrice = { draw = "streakThrice", shrink = 2, precise = true }

vec4 sharp(vec2 p);  // You define this: the picture before it is smeared.
vec2 trail(vec2 p, float t);  // You define this: the path through p, for t from -0.5 to 0.5.

#ifdef SS_STUDIO
float ss_trailPixels(vec2 p) { return 4.0 * distance(trail(p, -0.125), trail(p, 0.125)) / pixel; }

// The taps of three passes, whose product is enough for one in every two or three pixels. The first
// reads `sharp`, which costs the most, and so takes the fewest. The others take theirs in pairs.
// Nothing has a `clamp`: given a bound, llvmpipe unrolls the loops and pays for every turn.
vec3 ss_trailTaps(vec2 p) {
    float wanted = ss_trailPixels(p) * pixel / (2.25 * length(ss_pixelStep(vec2(1.0, 0.0))));
    wanted = 1e-3 + wanted * inversesqrt(1.0 + wanted * wanted / 1.6e5);  // never over 400
    float first = 1.0 + step(36.0, wanted) + step(128.0, wanted), pairs = 0.25 * wanted / first;
    float second = 1.0 + floor(max(sqrt(pairs) - 0.5, 0.0));
    return vec3(first, 2.0 * second, 2.0 * ceil(pairs / second));
}

// The first pass. Each later one fills the gaps between the taps of the one before, so 27 taps do
// the work of 400.
vec4 streakOnce(vec2 p) {
    float taps = ss_trailTaps(p).x, apart = 1.0 / taps, i = 0.5;
    vec4 sum = vec4(0.0);
    do sum += sharp(trail(p, i * apart - 0.5));
    while (++i < taps);
    return sum / taps;
}

// The second pass.
vec4 streakTwice(vec2 p) {
    vec3 taps = ss_trailTaps(p);
    float apart = 1.0 / (taps.x * taps.y), i = 0.5;
    vec4 sum = vec4(0.0);
    do sum += streakedOnce(trail(p, i * apart)) + streakedOnce(trail(p, -i * apart));
    while (++i < 0.5 * taps.y);
    return sum / taps.y;
}

// The third pass.
vec4 streakThrice(vec2 p) {
    vec3 taps = ss_trailTaps(p);
    float apart = 1.0 / (taps.x * taps.y * taps.z), i = 0.5;
    vec4 sum = vec4(0.0);
    do sum += streakedTwice(trail(p, i * apart)) + streakedTwice(trail(p, -i * apart));
    while (++i < 0.5 * taps.z);
    return sum / taps.z;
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
