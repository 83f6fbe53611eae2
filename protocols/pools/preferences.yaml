# Invented preferences. A fact is one subject with two values of its kind, drawn at random.
# The values are real words that a model with no memory is unlikely to offer.
kinds:
  colour:
    subjects: [
      notebook colour, umbrella colour, bicycle colour, raincoat colour, teapot colour,
      backpack colour, doormat colour, lampshade colour, suitcase colour, scarf colour,
      mug colour, kite colour, apron colour, toolbox colour, lunchbox colour,
      watering can colour, desk lamp colour, picnic blanket colour, pencil case colour,
      bookmark colour, deckchair colour, tent colour, canoe colour, kettle colour,
      beach towel colour, front gate colour, wheelbarrow colour, yoga mat colour,
      laundry basket colour, birdhouse colour, shoelace colour, stapler colour,
      clipboard colour, thermos colour, hammock colour, sledge colour, flowerpot colour,
      oven glove colour, letterbox colour, garden shed colour
    ]
    values: [
      zaffre, smalt, gamboge, celadon, amaranth, verdigris, glaucous, falu, fulvous, wenge,
      xanadu, sarcoline, coquelicot, mikado, feldgrau, skobeloff, eburnean, nacarat, isabelline,
      icterine, byzantium, razzmatazz, aureolin, bistre, cinereous, celeste, carnelian,
      chamoisee, cordovan, ecru, filemot, gridelin, incarnadine, jonquil, lovat, mazarine,
      murrey, nattier, orpiment, paua, pavonine, phlox, ponceau, puce, quercitron, realgar,
      rufous, sinopia, solferino, smaragdine, stammel, tenne, titian, tyrian, urobilin,
      vinaceous, viridian, watchet, zinnwaldite, zomp, annatto, atrovirens, badious, cramoisy,
      damson, drakesneck, ianthine, aeneous, fandango, flavescent, greige, heliotrope, kermes,
      luteous, alizarin, malachite, mauveine, minium, nankeen, orchil
    ]
  wood:
    subjects: [
      bookshelf wood, chopping board wood, picture frame wood, writing desk wood, piano stool wood,
      chessboard wood, spice rack wood, coat rack wood, salad bowl wood, coat peg wood,
      bench wood, easel wood, tray wood, headboard wood, music stand wood, shoe rack wood,
      ladder wood, wardrobe wood, pepper mill wood, ruler wood, jewellery box wood,
      side table wood, banister wood, mantelpiece wood
    ]
    values: [
      bocote, bubinga, cocobolo, padauk, ziricote, sapele, iroko, jarrah, katalox, koto, makore,
      merbau, ovangkol, pernambuco, afrormosia, anigre, chakte, curupay, cumaru, garapa,
      granadillo, imbuia, jatoba, karri, kempas, kiaat, lacewood, machiche, marri, meranti,
      movingui, muninga, niangon, obeche, okoume, peroba, ramin, rimu, sapodilla, sheoak,
      sissoo, tamboti, canarywood, tigerwood, tineo, totara, zebrano, wandoo
    ]
  fabric:
    subjects: [
      curtain fabric, cushion fabric, waistcoat fabric, tablecloth fabric, armchair fabric,
      tote bag fabric, dressing gown fabric, bedspread fabric, napkin fabric, bow tie fabric,
      footstool fabric, slipper fabric, flat cap fabric, sofa fabric, blazer fabric,
      pillowcase fabric, quilt fabric, bunting fabric, mitten fabric, poncho fabric
    ]
    values: [
      barathea, bengaline, bombazine, brocatelle, buckram, cambric, challis, charmeuse,
      cretonne, dimity, dupioni, faille, foulard, fustian, gazar, grenadine, grosgrain, habutai,
      jaconet, kersey, lampas, linsey, loden, marocain, matelasse, messaline, moquette,
      mousseline, nainsook, organdy, osnaburg, paduasoy, percaline, pongee, ramie, samite,
      sarcenet, shantung, tarlatan, tricotine
    ]
  stone:
    subjects: [
      paperweight stone, coaster stone, bookend stone, doorstop stone, keyring stone,
      cufflink stone, worktop stone, sundial stone, birdbath stone, hearth stone,
      chess piece stone, candle holder stone, soap dish stone, mortar stone, garden path stone,
      windowsill stone, brooch stone, pendant stone, drawer knob stone, clock face stone
    ]
    values: [
      unakite, larvikite, sodalite, howlite, prehnite, rhodonite, charoite, sugilite,
      dumortierite, variscite, thulite, seraphinite, pietersite, nuummite, lepidolite, kyanite,
      iolite, hypersthene, eudialyte, diopside, chrysocolla, bronzite, astrophyllite,
      andalusite, aventurine, bastite, cavansite, danburite, epidote, fuchsite, gaspeite,
      kunzite, larimar, magnesite, mookaite, petalite, scolecite, septarian, stichtite, zoisite
    ]
  apple:
    subjects: [
      crumble apple, cider apple, pie apple, chutney apple, lunch apple, strudel apple,
      juice apple, picnic apple, sauce apple, tart apple, orchard apple, salad apple,
      baking apple, toffee apple, breakfast apple, fritter apple
    ]
    values: [
      ashmead, adanac, akane, belmac, blenheim, bardsey, calville, catshead, chehalis, claygate,
      egremont, ellison, esopus, gravenstein, haralson, hubbardston, karmijn, katja, laxton,
      liveland, macoun, melrouge, pinova, piros, otava, pitmaston, reinette, ribston, rubinette,
      sansa, sturmer, tydeman
    ]
  typeface:
    subjects: [
      letterhead typeface, diary typeface, poster typeface, recipe card typeface,
      label typeface, invitation typeface, newsletter typeface, slide typeface,
      calendar typeface, bookplate typeface, menu typeface, signpost typeface,
      postcard typeface, map typeface, subtitle typeface, scrapbook typeface
    ]
    values: [
      albertus, aldus, bembo, bulmer, caecilia, cheltenham, cochin, deepdene, ehrhardt,
      fournier, galliard, granjon, janson, jannon, kuenstler, melior, meridien, maiola,
      octavian, perpetua, plantin, poliphilus, romanee, sabon, scala, sistina, stempel, trinite,
      unibody, vendome, walbaum, zapfino
    ]
