// description = "WebGL 2's functions that pack two numbers in 32 bits, which GLSL 3.30 lacks."

uint ss_joined(uvec2 halves) { return (halves.x & 0xffffu) | (halves.y << 16); }
uvec2 ss_parted(uint bits) { return uvec2(bits & 0xffffu, bits >> 16); }

uint ss_packUnorm2x16(vec2 v) { return ss_joined(uvec2(round(clamp(v, 0.0, 1.0) * 65535.0))); }
vec2 ss_unpackUnorm2x16(uint bits) { return vec2(ss_parted(bits)) / 65535.0; }

uint ss_packSnorm2x16(vec2 v) {
    return ss_joined(uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0))));
}

vec2 ss_unpackSnorm2x16(uint bits) {
    return clamp(vec2(ivec2(ss_parted(bits) << 16) >> 16) / 32767.0, -1.0, 1.0);
}

// A half float has a sign, 5 bits of exponent and 10 of fraction. Ties round to even.
uint ss_toHalf(float value) {
    uint bits = floatBitsToUint(value), size = bits & 0x7fffffffu;
    uint normal = (size - 0x38000000u + 0xfffu + ((size >> 13) & 1u)) >> 13;
    uint tiny = uint(roundEven(min(abs(value), 1.0) * 16777216.0));
    uint rest = size > 0x7f800000u ? 0x7e00u : size < 0x38800000u ? tiny : min(normal, 0x7c00u);
    return ((bits >> 16) & 0x8000u) | rest;
}

float ss_fromHalf(uint bits) {
    uint size = bits & 0x7fffu;
    uint tiny = floatBitsToUint(float(size) / 16777216.0);
    uint rest = size < 0x400u ? tiny : (size << 13) + (size < 0x7c00u ? 0x38000000u : 0x70000000u);
    return uintBitsToFloat(((bits & 0x8000u) << 16) | rest);
}

uint ss_packHalf2x16(vec2 v) { return ss_joined(uvec2(ss_toHalf(v.x), ss_toHalf(v.y))); }

vec2 ss_unpackHalf2x16(uint bits) {
    return vec2(ss_fromHalf(ss_parted(bits).x), ss_fromHalf(ss_parted(bits).y));
}
