import type { Templates } from "./fill.js";

const TWO_ROLES = [
  `[p1 the {job1} ] {did1} . [p2 the {job2} ] {did2} . {later} [p1 the {job1} ] {met} [p2 the {job2} ] .`,
  `[p1 a {job1} ] {did1} . [p2 a {job2} ] {met} [p1 {person1.3} ] . {later} [p2 the {job2} ] {did2} , and [p1 the {job1} ] {did3} .`,
  `[p1 the {job1} ] {did1} . [p1 {man1.2} ] {did2} . [p2 the {job2} ] {did3} . [p2 {man1.2} ] {did4} .`,
  `[p1 the {job1} ] {did1} , and then [p1 {woman1.2} ] {did2} . [p2 the {job2} ] {did3} , and then [p2 {woman1.2} ] {did4} .`,
  `[p1 the {job1} ] {did1} . ¶ <p1 “ {line1} , ” > {said1} [p1 the {job1} ] . ¶ <p2 “ {line2} , ” > [p2 the {job2} ] {said2} .
   ¶ <p1 “ {line3} , ” > [p1 the {job1} ] {said3} . ¶ <p2 “ {line4} , ” > {said1} [p2 the {job2} ] .`,
  `[p1 the {job1} ] {met} [p2 the {job2} ] and {gave} [p2 {person1.3} ] [t1 a {thing1} ] . [p2 the {job2} ] {handled} [t1 it ] .`,
  `[p1 the {job1} ] {did1} . ¶ <p2 “ {ask1} ? ” > asked [p2 the {figure1} ] . ¶ <p1 “ {line1} , ” > [p1 the {job1} ] {said1} .
   ¶ <p2 “ {line2} , ” > {said2} [p2 the {figure1} ] . ¶ [p1 the {job1} ] {did2} .`,
  `<p1 “ {ask1} ? ” > [p1 I ] {said1} . ¶ <p2 “ {line1} , ” > [p2 the {figure1} ] {said2} . ¶ <p3 “ {line2} ! ” > {said3} [p3 the {job1} ] .
   ¶ <p2 “ [p2 I ] {want1} , ” > {said1} [p2 the {figure1} ] .`,
  `[p1 {person1} ] {did1} . [p2 the {job1} ] {did2} and {met} [p1 {person1} ] . [p1 {person1} ] {gave} [p2 the {job1} ] [t1 a {thing1} ] .`,
];

const SPEECH = [
  `[p1 {person1} ] {did1} . ¶ <p1 “ {ask1} ? ” > [p1 {person1.2} ] asked . ¶ [p2 {person2} ] {did2} . <p2 “ {line1} . ” >
   ¶ [p3 {person3} ] {did3} . <p3 “ {ask2} ? ” > ¶ [p1 {person1} ] {did4} . <p1 “ {line2} . ” >`,
  `[p1 {person1} ] {met} [p2 {person2} ] . ¶ <p2 “ {line1} , ” > {said1} [p2 {person2} ] . ¶ [p1 {person1} ] {did1} . <p1 “ [p1 I ] {want1} . ” >
   ¶ [p3 {person3} ] {did2} . <p3 “ {ask1} ? ” > ¶ <p2 “ {line2} . ” > [p2 {person2} ] {did3} .`,
  `[p1 {person1} ] {met} [p2 {person2} ] . ¶ [p2 {person2} ] {did1} . <p2 “ [p2 I ] {want1} . ” > ¶ [p1 {person1} ] {did2} . <p1 “ [p1 I ] {want2} . ” >
   ¶ [p3 {person3} ] {did3} . <p3 “ {line1} . ” >`,
  `[p1 {person1} ] {met} [p2 me ] . ¶ <p1 “ [p2 you ] {want1} , ” > {said1} [p1 {person1} ] . ¶ <p2 “ {line1} , ” > [p2 I ] {said2} .
   ¶ <p1 “ [p1 I ] {want2} , ” > [p1 {person1.2} ] {said3} . ¶ [p2 I ] {did1} .`,
  `<p1 “ {line1} , [p2 {person2} ] , ” > {said1} [p1 {person1} ] . ¶ <p2 “ [p2 I ] {want1} . ” > ¶ <p1 “ And [p1 I ] {want2} . ” >
   ¶ [p2 {person2} ] {did1} .`,
];

const THINGS = [
  `[t1 the {pair1} {thing1} ] {state1} . [t2 the {pair1.1} {thing1} ] {state2} . [t2 it ] {state3} .`,
  `[p1 {person1} ] {handled} [t1 the {pair1.1} {thing1} ] and {did1} . [t2 the {pair1} {thing1} ] {state1} , but [t1 the {pair1.1} {thing1} ] {state2} .`,
  `{do1} [t1 the {pair1} {thing1} ] . {later} {do2} [t2 the {pair1.1} {thing1} ] , if [t2 it ] {state1} .`,
  `[p1 {person1} ] {handled} [t1 a {pair1} {thing1} ] . [t1 the {thing1} ] {state1} , and [t1 it ] {state2} .`,
  `[t1 the {thing1} ] {state1} . [t2 the {thing2} ] {state2} , and [t2 it ] {state3} . {do1} [t1 the {thing1} ] .`,
  `[p1 {person1} ] {handled} [t1 [p1 {person1.4} ] {thing1} ] . [p2 {person2} ] {handled2} [t1 it ] and {gave} [t1 it ] to [p1 {person1} ] .`,
  `[t1 ^ {brand1} {version1} ] came out {when1} . [t1 it ] {state1} . [t2 ^ {brand1} {version2} ] followed {when2} . [t2 it ] {state2} .`,
];

const FIRMS = [
  `[o1 {brand1} {trade1} ] {hired} [p1 {person1} {person1.1} ] {when1} . [p1 {person1.1} ] will advise [o1 the {trade1.1} ] on [o1 its ] {plans} .`,
  `[p1 {person1} {person1.1} ] has left [o1 {brand1} {trade1} ] . [o1 the {trade1.1} ] {announced1} , and thanked [p1 {person1.3} ] .`,
  `[o1 {brand1} {legal1} ] {announced1} . {when1} [o1 {brand1} ] bought [o2 {brand2} {trade1} ] . [o2 the {trade1.1} ] was founded {when2} , and [o2 it ] {announced2} .`,
  `[o1 {brand1} {legal1} ] {sued} [o2 {brand2} {legal2} ] {when1} . [o1 {brand1} ] says that [o2 {brand2} ] harmed [o1 its ] {plans} .`,
  `[p1 {person1} {person1.1} ] {achieved1} . {when1} , [o1 {brand1} ] was founded . [p1 {person1.2} ] {achieved2} , and [o1 the {firm} ] {announced1} .`,
  `[o1 the {body1} ] ( [o1 {body1.1} ] ) {announced1} {when1} . [o1 the {body1.1} ] also {announced2} , and defended [o1 its ] {plans} .`,
  `[o1 {brand1} {legal1} ] ( [o1 the “ ^ {party1} ” ] ) and [o2 {brand2} {legal2} ] ( [o2 the “ ^ {party2} ” ] ) agree as follows .
   [o2 the {party2} ] shall {duty1} . If [o1 the {party1} ] cannot {duty2} , [o1 it ] shall {duty3} .`,
  `[o1 {family1} & {family2} ] {announced1} . [o1 it ] {announced2} {when1} . [o1 the {firm} ] would not discuss [o1 its ] {plans} .`,
];

const PEOPLE = [
  `[p3 [p1 {person1} ] ^ and [p2 {person2} ] ] {did1} . {later} [p3 they ] {did2} , and [p1 {person1} ] {met} [p2 {person2} ] .`,
  `[p3 [p1 {person1} {person1.1} ] ^ and [p2 {person2} {person2.1} ] ] {met} [p4 the {crowd1} ] {when1} . [p3 they ] then drove back to [p3 their ] {home} .`,
  `[p1 the {crowd1} ] {did1} . [p1 they ] {did2} . ¶ [p2 {person1} ] {did3} and {did4} . ¶ {later} [p1 the {crowd1} ] {met} [p2 {person1.3} ] .`,
  `[p1 {woman1} {woman1.1} ] {met} [p2 {woman2} ] . [p2 she ] {gave} [p1 {woman1} ] [t1 a {thing1} ] .`,
  `[p1 {man1} ] {met} [p2 {man2} {man2.1} ] . [p2 he ] {gave} [p1 {man1} ] [t1 the {thing1} ] , and {did1} .`,
  `[p1 {office1.1} {person1} {person1.1} ] {achieved1} {when1} . [p1 the {office1} ] {met} [p2 the {crowd1} ] , and [p1 {person1.2} ] {did1} .`,
  `[p1 {man1} {man1.1} ] ( born {year} ) is a son of [p2 {man2} {man1.1} ] and [p2 his ] wife . [p1 he ] {achieved1} and {achieved2} .`,
  `[p1 {woman1} {woman1.1} ] ( [p1 {woman1} {woman2} {family1} ] ; born {year} ) is a daughter of [p2 {man1} {family1} ] . [p1 she ] {achieved1} .`,
  `[p1 {person1} ^ {person1.1} {letters} ] {achieved1} . [p1 {person1.2} ] {achieved2} {when1} . [p1 {person1.1} ] {achieved3} .`,
];

const PARTIES = "Buyer Seller Licensor Licensee Contractor Client Lender Borrower Vendor Agent".split(" ");

export const ENGLISH: Templates = {
  templates: [...TWO_ROLES, ...SPEECH, ...THINGS, ...FIRMS, ...PEOPLE],
  pronouns: { he: "he/him/his", she: "she/her/her" },
  isName: (_, head) => !PARTIES.includes(head),
  lists: {
    job: `nurse, pilot, tailor, farmer, miller, guard, teacher, student, surgeon, patient, lawyer, witness, waiter, cook, guest,
      landlord, tenant, sailor, merchant, priest, stranger, officer, thief, editor, reporter, plumber, cashier, customer, manager,
      intern, coach, referee, dentist, courier, gardener, ferryman, librarian, mechanic, auditor, designer, barber, judge, shepherd`,
    crowd: `children, neighbours, students, miners, pilgrims, tourists, nurses, sisters, cousins, players, volunteers, villagers, guards`,
    office: `senator/Senator, governor/Governor, professor/Professor, bishop/Bishop, judge/Judge, councillor/Councillor,
      minister/Transport Minister, inspector/Chief Inspector, coach/Head coach, director/Festival director`,
    did: `sat down, looked up, shut the window, poured some tea, checked the time, went outside, lit a lamp, signed the form,
      counted the money, waited by the stairs, nodded, made a note, crossed the street, read the notice, laughed, came in,
      washed the cups, locked up, fetched a ladder, stood still, shook off the rain, climbed the hill, turned round, sighed`,
    met: `greeted, phoned, thanked, followed, visited, recognised, wrote to, spoke to, waited for, stared at, called, helped`,
    gave: `gave, showed, handed, sent, offered, sold, lent, brought`,
    handled: `opened, examined, dropped, lifted, repaired, ordered, moved, hid, returned`,
    said: `said, answered, whispered, called, muttered, replied, added, shouted`,
    line: `not today, come in, it is late, that will do, good evening, never mind, wait here, of course, look out, no more`,
    ask: `is it far, what now, who is there, any news, where is the key, how much, why not, is that all, what time is it`,
    figure: `old man, young woman, tall stranger, little girl, elder brother, grey lady, thin clerk, new boy, first officer`,
    want: `need a rest, can wait, must go now, saw nothing, know the way, will pay, forgot the key, should sit down, did warn them`,
    later: `then, later, soon, at noon, afterwards, that evening, next`,
    thing: `box, key, file, cable, ticket, map, letter, bottle, report, valve, coat, card, battery, drawer, switch, form, lens, bag`,
    pair: `green/yellow, black/white, left/right, upper/lower, first/second, large/small, front/rear, original/revised,
      inner/outer, wooden/metal, long/short, northern/southern, main/spare, cheap/expensive, third/fourth, grey/brown`,
    state: `is missing, was damaged, needs cleaning, works well, costs too much, arrived late, is still in use, looks fine,
      has a fault, was approved, is hard to find, must be replaced`,
    do: `remove, check, label, replace, save, inspect, select, keep`,
    brand: `Altrix, Bremora, Calder, Dunmore, Elvion, Fenwick, Galdo, Hexa, Ionex, Jorvik, Kestrel, Lumera, Morland, Nimbus, Orsk,
      Pendle, Quarto, Rivena, Solent, Tamber, Ulmo, Verity, Wexford, Yarrow, Zenda, {family7}, {family8}`,
    trade: `Airways/airline, Bank/lender, Foods/grocer, Energy/utility, Pharma/drugmaker, Steel/steelmaker, Books/publisher,
      Software/developer, Shipping/carrier, Stores/retailer, Brewing/brewer, Homes/builder, Robotics/manufacturer, Media/broadcaster`,
    legal: `Inc., Ltd., Corp., Group, Holdings, LLC, plc, AG, Partners`,
    firm: `company, firm, business, group`,
    version: `1.2, 4.0, 5.1, 7, 9.3, 11, 0.8`,
    body: `Coastal Water Board/CWB, National Rail Council/NRC, Office of Public Works/OPW, Union of Farm Workers/UFW,
      Institute for Soil Research/ISR, Metropolitan Housing Trust/MHT, Federal Grain Commission/FGC, Eastern Health Service/EHS`,
    party: PARTIES.join(),
    duty: `pay within thirty days, keep proper records, give written notice, bear the cost, provide insurance, meet the deadline`,
    hired: `hired, promoted, named, recruited, brought in`,
    sued: `sued, accused, criticised, wrote to`,
    announced: `cut prices, posted a profit, closed two sites, issued a warning, denied the claim, opened an office,
      laid off staff, published a review, won a contract, delayed the launch`,
    plans: `strategy, expansion, accounts, reputation, budget, exports`,
    achieved: `won a medal, wrote two novels, studied chemistry, moved abroad, taught at a college, led an expedition,
      patented a pump, joined the army, gave a lecture, founded a school, stood for election`,
    when: `last week, on Monday, in April, in 2014, this morning, two years ago, in October, in 1998`,
    year: `1899, 1924, 1951, 1967, 1983, 1990`,
    letters: `CBE, QC, MBE, FRS, PhD, MEP`,
    home: `house, farm, hotel, office, cottage`,
  },
};
