# Invented preferences. A fact is one subject with two values of its kind, drawn at random.
# The values are real words that a model with no memory is unlikely to offer, even in a list
# of suggestions, and that are no common word in another language.
# None is a name or a place, since an owner might save a note about one. That rules out whole
# kinds, such as typefaces and varieties of apple.
# Once they are spent, values are coined, and a subject is a place and a thing: "porch jug colour".
places: [
  allotment, attic, balcony, barn, basement, bedroom, boathouse, bothy, bungalow, cabin,
  campervan, camping, caravan, carnival, cellar, chalet, choir, classroom, clubhouse,
  conservatory, cottage, courtyard, craft, darkroom, den, dinghy, everyday, fairground,
  farmhouse, ferry, festival, fishing, gallery, garage, gazebo, greenhouse, guestroom, hallway,
  harbour, hiking, holiday, houseboat, hut, island, kayaking, kitchen, lakeside, landing,
  library, lighthouse, lodge, loft, lounge, market, meadow, mezzanine, moorland, narrowboat,
  observatory, office, pantry, parlour, party, patio, pavilion, playroom, porch, pottery,
  regatta, rehearsal, riverside, rooftop, rowing, sailing, scullery, seaside, skiing, spare,
  stable, storeroom, studio, study, summerhouse, sunroom, terrace, theatre, touring, travel,
  treehouse, veranda, village, vineyard, weekday, weekend, windmill, woodland, workshop, yurt
]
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
    things: [
      satchel colour, torch colour, bucket colour, teacup colour, jug colour, saucepan colour,
      colander colour, dustpan colour, broom colour, ring binder colour, folder colour,
      envelope colour, ribbon colour, beanbag colour, parasol colour, lantern colour,
      rug colour, blind colour, radiator colour, clock colour, radio colour, fan colour,
      toaster colour, blender colour, bread bin colour, biscuit tin colour, egg cup colour,
      placemat colour, tea cosy colour, bottle colour, flask colour, holdall colour,
      wallet colour, beanie colour, jumper colour, cardigan colour, anorak colour, sock colour,
      sandal colour, scooter colour, skateboard colour, frisbee colour, paddle colour,
      trolley colour, crate colour, hose colour, trowel colour, planter colour, vase colour,
      candle colour, noticeboard colour, mouse pad colour, keyboard colour, headphone colour,
      lanyard colour, luggage tag colour, sponge colour, coat hanger colour, hamper colour,
      cool box colour
    ]
    values: [
      zaffre, smalt, gamboge, glaucous, fulvous, wenge, sarcoline, coquelicot, feldgrau, eburnean,
      nacarat, icterine, aureolin, bistre, cinereous, caesious, chamoisee, filemot, gridelin,
      incarnadine, orpiment, pavonine, quercitron, realgar, rufous, smaragdine, urobilin,
      vinaceous, zinnwaldite, zomp, annatto, atrovirens, badious, cramoisy, drakesneck, aeneous,
      flavescent, heliotrope, luteous, alizarin, malachite, mauveine, minium, orchil, castaneous,
      citreous, cyaneous, ferruginous, fuliginous, fuscous, griseous, lateritious, niveous,
      ochroleucous, olivaceous, piceous, plumbeous, porraceous, prasinous, puniceous, purpureal,
      rubiginous, spadiceous, stramineous, testaceous, violaceous, virescent, xanthous, verditer,
      massicot, indanthrone, cudbear, subfusc
    ]
  wood:
    subjects: [
      bookshelf wood, chopping board wood, picture frame wood, writing desk wood, piano stool wood,
      chessboard wood, spice rack wood, coat rack wood, salad bowl wood, coat peg wood,
      bench wood, easel wood, tray wood, headboard wood, music stand wood, shoe rack wood,
      ladder wood, wardrobe wood, pepper mill wood, ruler wood, jewellery box wood,
      side table wood, banister wood, mantelpiece wood
    ]
    things: [
      cabinet wood, dresser wood, sideboard wood, cupboard wood, shutter wood, floorboard wood,
      door wood, skirting wood, lectern wood, plinth wood, trellis wood, barrel wood,
      mallet wood, spoon wood, ladle wood, oar wood, walking stick wood, ukulele wood,
      recorder wood, abacus wood, domino wood, toy box wood, magazine rack wood, hat stand wood,
      nightstand wood, rocking chair wood, trunk wood, towel rail wood
    ]
    values: [
      bocote, ziricote, katalox, merbau, ovangkol, afrormosia, anigre, curupay, kiaat, lacewood,
      movingui, niangon, obeche, okoume, sapodilla, sheoak, sissoo, tamboti, canarywood, tigerwood,
      wandoo, leopardwood, crabwood, snakewood, sneezewood, marblewood, beefwood, yellowheart,
      afzelia, keruing, partridgewood, opepe, zebrano, stinkwood, fiddlewood, muskwood, coachwood,
      tallowwood, stringybark, porcupinewood, pheasantwood
    ]
  fabric:
    subjects: [
      curtain fabric, cushion fabric, waistcoat fabric, tablecloth fabric, armchair fabric,
      tote bag fabric, dressing gown fabric, bedspread fabric, napkin fabric, bow tie fabric,
      footstool fabric, slipper fabric, flat cap fabric, sofa fabric, blazer fabric,
      pillowcase fabric, quilt fabric, bunting fabric, mitten fabric, poncho fabric
    ]
    things: [
      jacket fabric, overcoat fabric, shawl fabric, cravat fabric, beret fabric, smock fabric,
      dungaree fabric, pyjama fabric, bolster fabric, valance fabric, awning fabric,
      canopy fabric, table runner fabric, ottoman fabric, chaise fabric, seat pad fabric,
      draught excluder fabric, wall hanging fabric, pennant fabric, pouch fabric,
      bandana fabric, handkerchief fabric
    ]
    values: [
      barathea, bengaline, bombazine, brocatelle, buckram, cretonne, foulard, fustian, grosgrain,
      habutai, jaconet, matelasse, mousseline, nainsook, organdy, paduasoy, percaline, pongee,
      samite, sarcenet, tarlatan, tricotine, calamanco, camlet, drugget, zibeline, bourette,
      grogram, huckaback, marquisette, shalloon, swanskin, wadmal, winceyette
    ]
  stone:
    subjects: [
      paperweight stone, coaster stone, bookend stone, doorstop stone, keyring stone,
      cufflink stone, worktop stone, sundial stone, birdbath stone, hearth stone,
      chess piece stone, candle holder stone, soap dish stone, mortar stone, garden path stone,
      windowsill stone, brooch stone, pendant stone, drawer knob stone, clock face stone
    ]
    things: [
      doorstep stone, fountain stone, rockery stone, tabletop stone, splashback stone,
      basin stone, pestle stone, trivet stone, inkwell stone, figurine stone, bead stone,
      amulet stone, tiepin stone, buckle stone, mosaic stone, pillar stone, lintel stone,
      paving stone
    ]
    values: [
      unakite, larvikite, prehnite, rhodonite, charoite, sugilite, dumortierite, variscite,
      thulite, seraphinite, pietersite, nuummite, lepidolite, kyanite, iolite, hypersthene,
      eudialyte, diopside, chrysocolla, bronzite, astrophyllite, andalusite, bastite, cavansite,
      danburite, epidote, fuchsite, gaspeite, kunzite, magnesite, mookaite, petalite, scolecite,
      septarian, stichtite, zoisite, wavellite
    ]
  plant:
    subjects: [
      window box plant, hanging basket plant, pond plant, hedgerow plant, border plant,
      bouquet plant, buttonhole plant, wreath plant, terrarium plant, trough plant, pergola plant,
      driveway plant, lawn edge plant, raised bed plant, centrepiece plant, posy plant
    ]
    things: [
      urn plant, tub plant, verge plant, archway plant, garland plant, cloche plant,
      cold frame plant, arbour plant, gravel bed plant, fence plant, nosegay plant,
      flower bed plant
    ]
    values: [
      sneezewort, toadflax, stitchwort, awlwort, mudwort, glasswort, saltwort, quillwort, hawkbit,
      catchfly, cudweed, fleabane, goosefoot, hornwort, lousewort, marestail, moschatel, mousetail,
      pennycress, pignut, pipewort, rockcress, sandwort, shoreweed, spearwort, tormentil,
      twayblade, whitlowgrass
    ]
  motif:
    subjects: [
      letterhead motif, diary motif, poster motif, recipe card motif, label motif,
      invitation motif, newsletter motif, wallpaper motif, calendar motif, bookplate motif,
      menu motif, signpost motif, postcard motif, wrapping paper motif, stencil motif,
      scrapbook motif
    ]
    things: [
      banner motif, leaflet motif, brochure motif, ticket motif, logbook motif, timetable motif,
      nameplate motif, badge motif, sticker motif, catalogue motif, programme motif,
      certificate motif, guestbook motif, atlas motif, placard motif, almanac motif
    ]
    values: [
      guilloche, anthemion, gadroon, cinquefoil, octofoil, rinceau, strapwork, linenfold,
      ballflower, dogtooth, nailhead, vermiculation, imbrication, quincunx, triquetra, lambrequin,
      mascle, fleuron, bucranium, triglyph, astragal, multifoil, cusping, ovolo
    ]
