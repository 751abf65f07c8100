import { root } from "./word-forms.ts";

/**
 * Everyday words that people and schemas use for one another. Commas separate the entries, and hyphens join the words of
 * a phrase. In an entry with ">", people may say a word on the left for one on the right, but not the reverse. A
 * company's own words belong in its catalog, which always wins over this list.
 */
const PEOPLE = `
  customer client, customer client > account owner guest patron member policyholder tenant subscriber buyer shopper user,
  company business firm organization organisation org, company business firm > account customer client employer supplier,
  member reader borrower > patron, user > member, borrower buyer shopper spender renter hirer > customer client,
  employee staff worker personnel colleague staff-member team-member, rep representative salesperson salespeople sales-rep,
  rep > agent, agent > rep, supplier vendor, contractor provider > vendor supplier, student pupil learner trainee,
  participant attendee delegate > student learner, teacher instructor trainer tutor lecturer, doctor physician gp clinician,
  doctor > practitioner, vet veterinarian, technician tech, engineer mechanic > technician, tenant resident renter occupant,
  live > tenant resident, applicant candidate, author writer, write > author, manager boss supervisor, run > manager,
  visitor > guest, supporter giver contributor > donor, handler adjuster, driver courier, parent guardian, child kid, kid child > pupil student, account > subscriber customer,
  animal > pet, waiter server waitress, chef cook, lawyer attorney solicitor, adviser advisor, organizer organiser,
  requester requestor reporter, assignee > technician agent, passenger traveler traveller, performer act > artist`;

const RECORDS = `
  product item article sku, dish meal > item, order purchase, order > sale, order purchase-order > po, po > purchase-order order,  line line-item > item, item line-item > line,
  invoice bill, booking reservation, stay > booking reservation, appointment visit consultation consult,
  booking > appointment rental enrollment, hire > rental, shipment consignment,
  load parcel package delivery job > shipment consignment, job > repair work-order request task project installation, ticket case,
  ticket issue > request incident, request issue incident > ticket, maintenance repair, deal opportunity,
  vacancy opening role position posting > job, enrollment registration, signup > enrollment, course class,
  session class lesson, borrow lend lend-out checkout take-out > loan, lease tenancy, rent > lease, contract agreement,
  apartment flat, apartment flat > unit, property building, store shop outlet, store shop site office > branch,
  branch site outlet location > store shop restaurant, site facility plant location, warehouse depot,
  truck lorry van car fleet > vehicle, fleet > car truck, machine equipment, device kit equipment hardware > asset,
  part component spare, leave pto time-off absence, holiday vacation, film movie, song track, donation gift contribution,
  give > donation, campaign appeal, medication medicine drug med, prescription script rx, event > conference, plan package,
  membership > subscription member patron, program programme, exam test, assessment evaluation, feedback > review,
  expense expense-claim, fine penalty, project engagement, timesheet time-entry, gig show concert > event,
  collection catalogue catalog > book product, movement > transaction, plane aeroplane airplane fleet > aircraft, result > grade score, absent > absence, merch > merchandise, complaint > ticket`;

const COLUMNS = `
  sex gender, phone telephone tel mobile cell contact-number, email e-mail, id identifier, number > id phone mobile,
  number no num nbr count, type kind category, sort > type category, status state stage, reason cause, city town,
  country nation, zip zipcode postal postcode postal-code, region territory, area > region territory,
  location > city site office, department division, team > department territory, title role position job job-title,
  name > title, title > name, industry sector, channel source, priority urgency severity, tier level,
  specialty speciality specialism, price cost, fee charge, cost price > fee charge rate, salary pay wage compensation,
  payout > paid, unit copy piece pair > quantity, stock inventory on-hand, rating score, grade mark, mark grade > score,
  csat satisfaction, birth birthday dob date-of-birth, duration length, sqft square-footage square-feet, bed > bedroom,
  surname last-name family-name, forename first-name given-name, color colour, center centre, license licence,
  percent percentage pct, manufacturer maker brand, brand > make, subject topic, note comment remark, deadline > due,
  expiry expire > exp expiry expire, mileage odometer, mile > mileage, lift elevator, target quota goal, day > daily, year yearly holiday vacation > annual,
  plate number-plate registration > reg, reg > plate registration, registration > plate, seater > seat, owe owing > outstanding, method mode, capacity > seat, seat > capacity,
  veggie > vegetarian, part-timer > part-time, full-timer > full-time, tip gratuity, take-home > net, worth > value, minute min, insurance > insurer, charge-out > hourly`;

const STATES = `
  active current live, running ongoing in-progress > active, cancel void call-off, churn > cancel,
  reject decline deny refuse turn-down, approve accept sign-off, complete finish wrap-up, kick-off > start, close > resolve, arrive deliver > receive, arrive > deliver, receive > receipt, miss > breach, done > complete finish resolve close,
  resolve fix solve, fix mend repair, resolve fix > close complete, pending waiting awaiting, waiting-for > awaiting pending, waiting-for-approval awaiting-approval waiting-for-sign-off > pending, outstanding > open pending unpaid,
  unresolved > open, vacant empty unoccupied, free available > vacant, overdue past-due, in-progress ongoing underway,
  hold on-hold pause, defective faulty broken, create add, open raise file log report submit > create,
  raise file log create notify > report submit open, hire join start take-on, join signup register,
  join signup register add > create, become-a-customer become-a-client become-a-member > join signup create, start begin inception commence, leave quit resign > terminate end exit churn cancel, launch > start release, ship go-out > release, ask-for want > request, go-out > issue send departure, end finish,
  arrive > checkin, depart leave > checkout, ship dispatch send-out go-out ship-out, go-out > checkout, withdraw drop-out,
  return come-back bring-back send-back, pay-back > reimburse refund, pay-off pay-back > repay, collect pickup,
  renovate refurbish, refund reimburse, retire decommission, stop-selling > discontinue, car auto > motor,
  temp > temporary, perm > permanent, tech > technology, cash-machine > atm, takeaway takeout to-go, remote work-from-home,
  hazardous dangerous hazmat, no-show dna did-not-attend, sick ill sickness, online web website, walk-in in-person, outdoor open-air`;

const CLIPPINGS = `
  sub > subscription subscriber, acct > account, opp > opportunity deal, appt > appointment, cust > customer,
  emp > employee, mgr > manager, addr > address, txn > transaction, prod > product, req > request, dev > developer, doc > document, app > application`;

const COUNTRIES = `
  us usa america american united-states, uk britain british great-britain united-kingdom, uae united-arab-emirates,
  argentine > argentina, australian > australia, austrian > austria, belgian > belgium, brazilian > brazil,
  canadian > canada, chinese > china, danish > denmark, dutch holland > netherlands, finnish > finland, french > france,
  german > germany, greek > greece, indian > india, irish > ireland, italian > italy, japanese > japan, mexican > mexico,
  norwegian > norway, polish > poland, portuguese > portugal, russian > russia, scottish > scotland, spanish > spain,
  swedish > sweden, swiss > switzerland, turkish > turkey, welsh > wales, african > africa, asian > asia, european > europe`;

/** The key under which a word or a phrase is compared: the roots of its words, run together. */
export const rootKey = (words: readonly string[]): string => words.map(root).join("");

function indexed(...lists: readonly string[]): ReadonlyMap<string, readonly string[]> {
  const index = new Map<string, string[]>();
  for (const entry of lists.join().split(",")) {
    const [said = [], meant = said] = entry.split(">").map((side) =>
      side
        .trim()
        .split(/\s+/)
        .map((phrase) => rootKey(phrase.split("-"))),
    );
    for (const key of said)
      index.set(
        key,
        [...new Set([...(index.get(key) ?? []), ...meant])].filter((other) => other !== key),
      );
  }
  return index;
}

const NOUNS = indexed(PEOPLE, RECORDS, COLUMNS, CLIPPINGS);
const NAMES = indexed(COUNTRIES);
const EVENTS = indexed(
  STATES,
  "birth dob, deadline > due, expiry expire run-out > exp expiry expire, borrow lend > checkout",
);

/** The keys of the nouns that a person may mean by the word with this key. */
export const nounsFor = (key: string): readonly string[] => NOUNS.get(key) ?? [];

/** The same, for events and states. Only these can name a date. */
export const eventsFor = (key: string): readonly string[] => EVENTS.get(key) ?? [];

/** The keys of a country's other names. Unlike a synonym, each surely means the same. */
export const countriesFor = (key: string): readonly string[] => NAMES.get(key) ?? [];
