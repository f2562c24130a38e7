// description = "The source with each block of 4 by 4 pixels laid out in a row, for ss_readBlocks."
// kind = "filter"

vec4 apply(vec2 p) {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 from = 4 * ivec2(at.x >> 4, at.y) + ivec2(at.x & 3, at.x >> 2 & 3);
    return texelFetch(ss_source, min(from, textureSize(ss_source, 0) - 1), 0);
}
