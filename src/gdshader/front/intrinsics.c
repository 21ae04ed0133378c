// The built-in functions of Godot 4.6 and their overloads.
#include "gdshader/front/parser.h"

#include <string.h>

// Sets of sampler shapes.
enum {
    PLAIN = 1 << GD_SAMPLER_2D,
    FLAT = PLAIN | 1 << GD_SAMPLER_2D_ARRAY,
    VOLUME = 1 << GD_SAMPLER_3D,
    CUBE = 1 << GD_SAMPLER_CUBE,
    CUBES = CUBE | 1 << GD_SAMPLER_CUBE_ARRAY,
    EXTERNAL = 1 << GD_SAMPLER_EXTERNAL,
};

// An overload is RESULT=ARGUMENTS, a letter for each type; see letter_type(). The first that fits
// is taken, so max(1, 2) is a float, as in Godot.
typedef struct signature {
    const char *name, *overloads;
    unsigned shapes;
} signature;

static const signature signatures[GD_FN_COUNT] = {
    [GD_FN_RADIANS] = {"radians", "F=F", 0},
    [GD_FN_DEGREES] = {"degrees", "F=F", 0},
    [GD_FN_SIN] = {"sin", "F=F", 0},
    [GD_FN_COS] = {"cos", "F=F", 0},
    [GD_FN_TAN] = {"tan", "F=F", 0},
    [GD_FN_ASIN] = {"asin", "F=F", 0},
    [GD_FN_ACOS] = {"acos", "F=F", 0},
    [GD_FN_ATAN] = {"atan", "F=F", 0},
    [GD_FN_ATAN2] = {"atan", "F=FF", 0},
    [GD_FN_SINH] = {"sinh", "F=F", 0},
    [GD_FN_COSH] = {"cosh", "F=F", 0},
    [GD_FN_TANH] = {"tanh", "F=F", 0},
    [GD_FN_ASINH] = {"asinh", "F=F", 0},
    [GD_FN_ACOSH] = {"acosh", "F=F", 0},
    [GD_FN_ATANH] = {"atanh", "F=F", 0},
    [GD_FN_POW] = {"pow", "F=FF", 0},
    [GD_FN_EXP] = {"exp", "F=F", 0},
    [GD_FN_LOG] = {"log", "F=F", 0},
    [GD_FN_EXP2] = {"exp2", "F=F", 0},
    [GD_FN_LOG2] = {"log2", "F=F", 0},
    [GD_FN_SQRT] = {"sqrt", "F=F", 0},
    [GD_FN_INVERSESQRT] = {"inversesqrt", "F=F", 0},
    [GD_FN_ABS] = {"abs", "F=F I=I", 0},
    [GD_FN_SIGN] = {"sign", "F=F I=I", 0},
    [GD_FN_FLOOR] = {"floor", "F=F", 0},
    [GD_FN_TRUNC] = {"trunc", "F=F", 0},
    [GD_FN_ROUND] = {"round", "F=F", 0},
    [GD_FN_ROUND_EVEN] = {"roundEven", "F=F", 0},
    [GD_FN_CEIL] = {"ceil", "F=F", 0},
    [GD_FN_FRACT] = {"fract", "F=F", 0},
    [GD_FN_MOD] = {"mod", "F=FF V=Vf", 0},
    [GD_FN_MODF] = {"modf", "F=FF", 0},
    [GD_FN_MIN] = {"min", "F=FF V=Vf I=II I=Ii U=UU U=Uu", 0},
    [GD_FN_MAX] = {"max", "F=FF V=Vf I=II I=Ii U=UU U=Uu", 0},
    [GD_FN_CLAMP] = {"clamp", "F=FFF V=Vff I=III I=Iii U=UUU U=Uuu", 0},
    [GD_FN_MIX] = {"mix", "F=FFF V=VVf V=VVW", 0},
    [GD_FN_STEP] = {"step", "F=FF V=fV", 0},
    [GD_FN_SMOOTHSTEP] = {"smoothstep", "F=FFF V=ffV", 0},
    [GD_FN_ISNAN] = {"isnan", "B=F", 0},
    [GD_FN_ISINF] = {"isinf", "B=F", 0},
    [GD_FN_FLOAT_BITS_TO_INT] = {"floatBitsToInt", "I=F", 0},
    [GD_FN_FLOAT_BITS_TO_UINT] = {"floatBitsToUint", "U=F", 0},
    [GD_FN_INT_BITS_TO_FLOAT] = {"intBitsToFloat", "F=I", 0},
    [GD_FN_UINT_BITS_TO_FLOAT] = {"uintBitsToFloat", "F=U", 0},
    [GD_FN_FMA] = {"fma", "F=FFF", 0},
    [GD_FN_LDEXP] = {"ldexp", "F=FI", 0},
    [GD_FN_FREXP] = {"frexp", "F=FI", 0},
    [GD_FN_LENGTH] = {"length", "f=F", 0},
    [GD_FN_DISTANCE] = {"distance", "f=FF", 0},
    [GD_FN_DOT] = {"dot", "f=FF", 0},
    [GD_FN_CROSS] = {"cross", "3=33", 0},
    [GD_FN_NORMALIZE] = {"normalize", "F=F", 0},
    [GD_FN_REFLECT] = {"reflect", "V=VV", 0},
    [GD_FN_REFRACT] = {"refract", "V=VVf", 0},
    [GD_FN_FACEFORWARD] = {"faceforward", "V=VVV", 0},
    [GD_FN_MATRIX_COMP_MULT] = {"matrixCompMult", "M=MM", 0},
    [GD_FN_OUTER_PRODUCT] = {"outerProduct", "M=VV", 0},
    [GD_FN_TRANSPOSE] = {"transpose", "M=M", 0},
    [GD_FN_DETERMINANT] = {"determinant", "f=M", 0},
    [GD_FN_INVERSE] = {"inverse", "M=M", 0},
    [GD_FN_LESS_THAN] = {"lessThan", "W=FF W=II W=UU", 0},
    [GD_FN_GREATER_THAN] = {"greaterThan", "W=FF W=II W=UU", 0},
    [GD_FN_LESS_THAN_EQUAL] = {"lessThanEqual", "W=FF W=II W=UU", 0},
    [GD_FN_GREATER_THAN_EQUAL] = {"greaterThanEqual", "W=FF W=II W=UU", 0},
    [GD_FN_EQUAL] = {"equal", "W=FF W=II W=UU W=BB", 0},
    [GD_FN_NOT_EQUAL] = {"notEqual", "W=FF W=II W=UU W=BB", 0},
    [GD_FN_ANY] = {"any", "b=W", 0},
    [GD_FN_ALL] = {"all", "b=W", 0},
    [GD_FN_NOT] = {"not", "W=W", 0},
    [GD_FN_TEXTURE_SIZE] = {"textureSize", "Z=Si", FLAT | VOLUME | CUBES},
    [GD_FN_TEXTURE] = {"texture", "T=SC T=SCf", FLAT | VOLUME | CUBES | EXTERNAL},
    [GD_FN_TEXTURE_PROJ] = {"textureProj", "T=SP T=S4 T=SPf T=S4f", PLAIN | VOLUME},
    [GD_FN_TEXTURE_LOD] = {"textureLod", "T=SCf", FLAT | VOLUME | CUBES},
    [GD_FN_TEXTURE_PROJ_LOD] = {"textureProjLod", "T=SPf T=S4f", PLAIN | VOLUME},
    [GD_FN_TEXTURE_GRAD] = {"textureGrad", "T=SCDD", FLAT | VOLUME | CUBES},
    [GD_FN_TEXTURE_PROJ_GRAD] = {"textureProjGrad", "T=SPDD T=S4DD", PLAIN | VOLUME},
    [GD_FN_TEXEL_FETCH] = {"texelFetch", "T=SXi", FLAT | VOLUME},
    [GD_FN_TEXTURE_GATHER] = {"textureGather", "T=SC T=SCi", FLAT | CUBE},
    [GD_FN_TEXTURE_QUERY_LOD] = {"textureQueryLod", "2=SD", FLAT | VOLUME | CUBE},
    [GD_FN_TEXTURE_QUERY_LEVELS] = {"textureQueryLevels", "i=S", FLAT | VOLUME | CUBE},
    [GD_FN_DFDX] = {"dFdx", "F=F", 0},
    [GD_FN_DFDX_COARSE] = {"dFdxCoarse", "F=F", 0},
    [GD_FN_DFDX_FINE] = {"dFdxFine", "F=F", 0},
    [GD_FN_DFDY] = {"dFdy", "F=F", 0},
    [GD_FN_DFDY_COARSE] = {"dFdyCoarse", "F=F", 0},
    [GD_FN_DFDY_FINE] = {"dFdyFine", "F=F", 0},
    [GD_FN_FWIDTH] = {"fwidth", "F=F", 0},
    [GD_FN_FWIDTH_COARSE] = {"fwidthCoarse", "F=F", 0},
    [GD_FN_FWIDTH_FINE] = {"fwidthFine", "F=F", 0},
    [GD_FN_PACK_HALF_2X16] = {"packHalf2x16", "u=2", 0},
    [GD_FN_PACK_UNORM_2X16] = {"packUnorm2x16", "u=2", 0},
    [GD_FN_PACK_SNORM_2X16] = {"packSnorm2x16", "u=2", 0},
    [GD_FN_PACK_UNORM_4X8] = {"packUnorm4x8", "u=4", 0},
    [GD_FN_PACK_SNORM_4X8] = {"packSnorm4x8", "u=4", 0},
    [GD_FN_UNPACK_HALF_2X16] = {"unpackHalf2x16", "2=u", 0},
    [GD_FN_UNPACK_UNORM_2X16] = {"unpackUnorm2x16", "2=u", 0},
    [GD_FN_UNPACK_SNORM_2X16] = {"unpackSnorm2x16", "2=u", 0},
    [GD_FN_UNPACK_UNORM_4X8] = {"unpackUnorm4x8", "4=u", 0},
    [GD_FN_UNPACK_SNORM_4X8] = {"unpackSnorm4x8", "4=u", 0},
    [GD_FN_BITFIELD_EXTRACT] = {"bitfieldExtract", "I=Iii U=Uii", 0},
    [GD_FN_BITFIELD_INSERT] = {"bitfieldInsert", "I=IIii U=UUii", 0},
    [GD_FN_BITFIELD_REVERSE] = {"bitfieldReverse", "I=I U=U", 0},
    [GD_FN_BIT_COUNT] = {"bitCount", "I=I U=U", 0},
    [GD_FN_FIND_LSB] = {"findLSB", "I=I U=U", 0},
    [GD_FN_FIND_MSB] = {"findMSB", "I=I U=U", 0},
    [GD_FN_UMUL_EXTENDED] = {"umulExtended", "-=UUUU", 0},
    [GD_FN_IMUL_EXTENDED] = {"imulExtended", "-=IIII", 0},
    [GD_FN_UADD_CARRY] = {"uaddCarry", "U=UUU", 0},
    [GD_FN_USUB_BORROW] = {"usubBorrow", "U=UUU", 0},
    [GD_FN_TEXTURE_SDF] = {"texture_sdf", "f=2", 0},
    [GD_FN_TEXTURE_SDF_NORMAL] = {"texture_sdf_normal", "2=2", 0},
    [GD_FN_SDF_TO_SCREEN_UV] = {"sdf_to_screen_uv", "2=2", 0},
    [GD_FN_SCREEN_UV_TO_SDF] = {"screen_uv_to_sdf", "2=2", 0},
};

const char *plumb_gd_intrinsic_name(gd_intrinsic intrinsic)
{
    return signatures[intrinsic].name;
}

bool plumb_gd_intrinsic_writes(gd_intrinsic intrinsic, int argument)
{
    switch (intrinsic) {
    case GD_FN_MODF:
    case GD_FN_FREXP:
        return argument == 1;
    case GD_FN_UADD_CARRY:
    case GD_FN_USUB_BORROW:
    case GD_FN_UMUL_EXTENDED:
    case GD_FN_IMUL_EXTENDED:
        return argument >= 2;
    default:
        return false;
    }
}

static gd_type sampler_letter_type(char letter, gd_type sampler)
{
    static const int coordinates[] = {2, 3, 3, 3, 4, 2};
    static const int axes[] = {2, 2, 3, 3, 3, 2};
    static const int extents[] = {2, 3, 3, 2, 2, 2};
    switch (letter) {
    case 'T':
        return gd_vector_type(sampler.texel, 4);
    case 'C':
        return gd_vector_type(GD_FLOAT, coordinates[sampler.shape]);
    case 'X':
        return gd_vector_type(GD_INT, coordinates[sampler.shape]);
    case 'D':
        return gd_vector_type(GD_FLOAT, axes[sampler.shape]);
    case 'P':
        return gd_vector_type(GD_FLOAT, axes[sampler.shape] + 1);
    case 'Z':
        return gd_vector_type(GD_INT, extents[sampler.shape]);
    default:
        return gd_element_type(sampler);
    }
}

// b i u f: scalars.  B I U F: scalars or vectors of the overload's size.  V W M: a vec, bvec or mat
// of that size.  2 3 4: that vec.  -: void.  S: the sampler, and for it T a texel, C coordinates,
// X integer ones, P projective ones, D a gradient and Z its size.
static gd_type letter_type(char letter, int size, gd_type sampler)
{
    static const char bases[] = "-biuf";
    const char *scalar = strchr(bases, letter);
    const char *sized = strchr(bases, letter | 0x20);
    if (sized) {
        return gd_vector_type((gd_base)(sized - bases), scalar ? 1 : size);
    }
    if (gd_is_digit(letter)) {
        return gd_vector_type(GD_FLOAT, letter - '0');
    }
    if (letter == 'V' || letter == 'W') {
        return gd_vector_type(letter == 'V' ? GD_FLOAT : GD_BOOL, size);
    }
    return letter == 'M' ? gd_matrix_type(size) : sampler_letter_type(letter, sampler);
}

static bool overload_fits(const char *overload, int size, const gd_operands *arguments)
{
    const size_t length = strcspn(overload, " ");
    if (length != arguments->count + 2 || (size == 1 && strcspn(overload, "VWM") < length)) {
        return false;
    }
    for (size_t i = 0; i < arguments->count; i++) {
        const gd_type wanted = letter_type(overload[i + 2], size, arguments->items[0]->type);
        if (!plumb_gd_converts(arguments->items[i], wanted)) {
            return false;
        }
    }
    return true;
}

bool plumb_gd_resolve_intrinsic(gd_parser *parser, gd_intrinsic intrinsic, gd_operands *arguments,
                                gd_type *result)
{
    const signature *function = &signatures[intrinsic];
    if (arguments->count == 0) {
        return false;
    }
    const gd_type first = arguments->items[0]->type;
    if (function->shapes && (first.base != GD_SAMPLER || !(function->shapes >> first.shape & 1))) {
        return false;
    }
    for (const char *overload = function->overloads; *overload;
         overload = gd_skip_spaces(overload + strcspn(overload, " "))) {
        for (int size = 1; size <= 4; size++) {
            if (!overload_fits(overload, size, arguments)) {
                continue;
            }
            for (size_t i = 0; i < arguments->count; i++) {
                arguments->items[i] = plumb_gd_convert(parser, arguments->items[i],
                                                       letter_type(overload[i + 2], size, first));
            }
            *result = letter_type(overload[0], size, first);
            return true;
        }
    }
    return false;
}
