// Interleaved gradient noise (Jimenez 2014).
float gradient_noise(vec2 fragcoord)
{
    return fract(52.9829189 * fract(dot(fragcoord, vec2(0.06711056, 0.00583715))));
}
